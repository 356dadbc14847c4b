"""A console's link to the gateway: it reconnects, unlocks again and catches up by itself."""

import base64
import logging
import random
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from attrs import evolve
from cryptography.x509 import Certificate
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall

from pinky.client.media.streams import Item, Stream
from pinky.client.person import desk_state as news
from pinky.client.person.desk_state import Card, Connection, Outcome, State, Values
from pinky.client.person.rpc import Refused, RpcClient, Unreachable, locate
from pinky.home import Home
from pinky.model.errors import PinkyError
from pinky.model.rpc import PROTOCOL_VERSION, Closing, Code, RpcError
from pinky.profile import Profile

__all__ = ["Card", "Connection", "Desk", "Home", "Outcome", "State", "Values"]

_FIRST_RETRY_SECONDS = 0.5
_LONGEST_RETRY_SECONDS = 15
# Silence is counted in beats and not by the clock, so a stall of this process counts as one.
_BEAT_SECONDS = 0.5
_BEATS_TO_PING, _BEATS_TO_DOUBT, _BEATS_TO_DROP = 1, 5, 24

_DOWN = "The console is not connected to the gateway just now."
_REVOKED = "This computer's access has been revoked. Enrol it again with a new link."
_OTHER_GATEWAY = (
    "This computer has been enrolled with another gateway. Unless you did that, do not unlock it."
)
_TOO_LATE = "That approval no longer waits: it was answered, withdrawn or ran out of time."
_ENDINGS: dict[int | None, tuple[Connection, str]] = {
    Closing.REVOKED: (Connection.REVOKED, _REVOKED),
    Closing.RIGHTS_CHANGED: (Connection.CONNECTING, ""),
    Closing.GOING_AWAY: (Connection.LOST, "The gateway has shut down."),
}

_log = logging.getLogger(__name__)


class Desk:
    def __init__(self, reactor: Any, home: Home) -> None:
        self.reactor = reactor
        self.home = home
        self.state = State()
        self._client: RpcClient | None = None
        self._reached: Certificate | None = None  # The authority of the client's gateway.
        self._passphrase: str | None = None
        self._authority: Certificate | None = None  # Of the gateway that the passphrase is for.
        self._present = True
        self._attempt = 0  # Whatever an earlier attempt still finds out is ignored.
        self._failures = 0
        self._timer: IDelayedCall | None = None
        self._watchers: list[Callable[[State], object]] = []
        self._listeners: dict[str, list[Callable[[Any], object]]] = defaultdict(list)

    def start(self, passphrase: str | None = None) -> None:
        """Connect now, with whatever identity the folder holds. A passphrase replaces the last."""
        if passphrase:
            self._passphrase, self._authority = passphrase, None
        self._failures = 0
        self._drop(Connection.CONNECTING, "")
        self._dial()

    def stop(self) -> None:
        self._passphrase = self._authority = None
        self._drop(Connection.CONNECTING, "")

    def lock(self) -> None:
        self._passphrase = None
        self.start()

    async def unlock(self, passphrase: str) -> None:
        """The passphrase stays in memory, to unlock each later connection."""
        client = self._connected()
        await client.call("session.unlock", passphrase=passphrase)
        self._passphrase, self._authority = passphrase, self._reached
        cards = await client.call("approvals.list")
        self._become(news.listed(self.state, cards, self.reactor.seconds()))
        if not self._present:
            self.attend(False)
        _in_background(self._catch_up(client))

    def attend(self, present: bool) -> None:
        """Say whether somebody is looking. If not, the gateway notifies them elsewhere."""
        self._present = present
        if self.state.is_open:
            with suppress(Unreachable):
                self.notify("session.attend", present=present)

    def watch(self, callback: Callable[[State], object]) -> Callable[[], None]:
        """Call back now and after each change, until the returned function is called."""
        callback(self.state)
        return _subscribe(self._watchers, callback)

    def listen(self, event: str, callback: Callable[[Any], object]) -> Callable[[], None]:
        return _subscribe(self._listeners[event], callback)

    async def call(self, method: str, /, **params: object) -> Any:
        result = await self._connected().call(method, **params)
        if method == "people.set_passphrase":
            self._passphrase = str(params["new"])
        elif method == "history.wipe":
            left = await self.call("approvals.recent")
            self._become(news.wiped(self.state, left))
        return result

    def notify(self, method: str, /, **params: object) -> None:
        self._connected().notify(method, **params)

    async def stream(self, method: str, device: str, show: Callable[[Item], object]) -> Stream:
        return await self._connected().stream(method, device, show)

    async def allow(self, id: str, **terms: object) -> None:
        """The terms are those of `approvals.allow`."""
        lift = (await self._answer("approvals.allow", id, **terms))["lift"]
        grant = {"asked": terms.get("lift"), "lift": lift, "scope": terms.get("scope")}
        self._become(news.with_outcome(self.state, id, grant=grant))

    async def deny(self, id: str, note: str = "") -> None:
        await self._answer("approvals.deny", id, note=note)

    async def _answer(self, method: str, id: str, **params: object) -> Any:
        client = self._connected()
        self._become(news.answering(self.state, id, True))
        try:
            return await client.call(method, id=id, **params)
        except RpcError as error:
            self._become(news.answering(self.state, id, False))
            if error.code == Code.NOT_OPEN:
                raise RpcError(error.code, _TOO_LATE) from None
            raise

    def _connected(self) -> RpcClient:
        if self._client is None:
            raise Unreachable(_DOWN)
        return self._client

    def _dial(self) -> None:
        _in_background(self._connect(self._attempt))

    async def _connect(self, attempt: int) -> None:
        if not Profile.exists(self.home.client):
            self._drop(Connection.NO_IDENTITY, "")
            return
        try:
            url, profile = locate(self.home)
            self._authority = self._authority or profile.authority
            client = await RpcClient.connect(self.reactor, url, profile)
            if attempt != self._attempt:
                client.abort()
                return
            self._client, self._reached = client, profile.authority
            client.when_closed(lambda code: self._closed(client, code))
            client.listen(self._hear)
            self._expect(client, -1, 0)
            await self._greet(client)
        except Exception as error:
            if attempt == self._attempt:
                self._drop_for(error)

    async def _greet(self, client: RpcClient) -> None:
        status = await client.call("status.get")
        if (theirs := status["protocol"]) != PROTOCOL_VERSION:
            older = "the gateway" if theirs < PROTOCOL_VERSION else "this computer"
            why = f"The gateway speaks another version of the protocol. Upgrade Pinky on {older}."
            self._drop(Connection.OUTDATED, why)
            return
        self._become(evolve(self.state, status=status))
        me = await client.call("session.get")
        self._failures = 0
        self._become(news.greeted(self.state, self.state.status or status, me))
        why = ""
        if self._reached != self._authority:  # An agent's shell may have rewritten the profile.
            self._passphrase, why = None, _OTHER_GATEWAY
        if self._passphrase:
            try:
                await self.unlock(self._passphrase)
                return
            except RpcError as error:
                self._passphrase, why = None, str(error)
        self._become(evolve(self.state, connection=Connection.LOCKED, why=why))

    async def _catch_up(self, client: RpcClient) -> None:
        cards = self.state.cards
        closed = await client.call("approvals.recent")
        self._become(news.recalled(self.state, closed, self.reactor.seconds()))
        for card in cards:  # One at a time, so that the top one's comes first on a slow network.
            await self._fetch_screenshot(card.values)

    async def _fetch_screenshot(self, card: Values) -> None:
        if card["has_screenshot"]:
            data = ""
            with suppress(RpcError):
                data = (await self.call("approvals.screenshot", id=card["id"]))["data"]
            self._become(news.with_card(self.state, card["id"], screenshot=base64.b64decode(data)))

    def _hear(self, event: str, params: Any) -> None:
        self._become(news.heard(self.state, event, params, self.reactor.seconds()))
        if event == "approval.opened" and self.state.is_open:
            _in_background(self._fetch_screenshot(params))
        _tell(self._listeners[event], lambda: params)

    def _expect(self, client: RpcClient, heard: int, silent_beats: int) -> None:
        """After sleep or a change of network, a dead socket still looks open."""
        silent_beats = silent_beats + 1 if client.bytes_heard == heard else 0
        if silent_beats >= _BEATS_TO_DROP:
            self._drop(Connection.LOST, "The gateway has stopped answering.")
            return
        if silent_beats == _BEATS_TO_PING:
            client.ping()
        self._timer = self.reactor.callLater(
            _BEAT_SECONDS, self._expect, client, client.bytes_heard, silent_beats
        )
        self._become(evolve(self.state, silent=silent_beats >= _BEATS_TO_DOUBT))

    def _closed(self, client: RpcClient, code: int | None) -> None:
        if client is self._client:
            broke = (Connection.LOST, "The connection to the gateway broke.")
            self._drop(*_ENDINGS.get(code, broke))
            if code == Closing.RIGHTS_CHANGED:
                self._dial()

    def _drop_for(self, error: Exception) -> None:
        if isinstance(error, Refused):
            self._drop(Connection.REVOKED, _REVOKED)
        elif isinstance(error, Unreachable | RpcError):
            self._drop(Connection.LOST, str(error))
        elif isinstance(error, PinkyError):  # The identity has expired or is damaged.
            self._drop(Connection.REVOKED, str(error))
        else:
            _log.error("Could not connect", exc_info=error)
            self._drop(Connection.LOST, f"Could not connect to the gateway: {error}")

    def _drop(self, connection: Connection, why: str) -> None:
        self._attempt += 1
        client, self._client = self._client, None
        if client:
            client.abort()
        if self._timer and self._timer.active():
            self._timer.cancel()
        if connection in (Connection.LOST, Connection.OUTDATED):
            longest = _FIRST_RETRY_SECONDS * 2 ** min(self._failures, 10)
            self._failures += 1
            # Spread out, so that a restarted gateway does not meet every client at once.
            wait = min(longest, _LONGEST_RETRY_SECONDS) * random.uniform(0.5, 1)
            self._timer = self.reactor.callLater(wait, self._dial)
        state = news.disconnected(self.state, connection, why)
        if connection in (Connection.REVOKED, Connection.NO_IDENTITY):
            state = State(connection=connection, why=why)
        if connection is Connection.REVOKED:
            self._passphrase = None
        self._become(state)

    def _become(self, state: State) -> None:
        if state != self.state:
            self.state = state
            _tell(self._watchers, lambda: self.state)


def _subscribe(callbacks: list[Any], callback: object) -> Callable[[], None]:
    def unsubscribe() -> None:
        with suppress(ValueError):
            callbacks.remove(callback)

    callbacks.append(callback)
    return unsubscribe


def _tell(callbacks: list[Callable[[Any], object]], latest: Callable[[], object]) -> None:
    """One that fails, unsubscribes another or changes the state misleads none of the rest."""
    for callback in list(callbacks):
        if callback in callbacks:
            try:
                callback(latest())
            except Exception:
                _log.exception("A view failed to follow the gateway")


def _in_background(work: Coroutine[Any, Any, object]) -> None:
    async def guarded() -> None:
        try:
            await work
        except Unreachable:
            pass  # The next connection starts afresh.
        except Exception:
            _log.exception("Could not catch up with the gateway")

    Deferred.fromCoroutine(guarded())
