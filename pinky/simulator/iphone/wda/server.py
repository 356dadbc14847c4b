"""WebDriverAgent's HTTP server, which answers one request at a time (FBWebServer.m)."""

import inspect
import json
import re
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import Factory
from twisted.protocols.policies import WrappingFactory
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Site

from pinky.locks import Lock
from pinky.simulator.iphone.wda import alerts, apps, device, fields, gestures, keys, source
from pinky.simulator.iphone.wda.mjpeg import MjpegStream
from pinky.simulator.iphone.wda.routing import Call, Effect, Json, Prefix, Route, WdaError
from pinky.simulator.iphone.wda.runner import Runner
from pinky.simulator.iphone.wda.session import RUNNER_SETTINGS, SESSION_SETTINGS, Session

if TYPE_CHECKING:
    from pinky.simulator.iphone.phone import SimulatedIphone

HTTP_PORT, MJPEG_PORT = 8100, 9100
_ROUTES = [
    route
    for module in (apps, source, device, gestures, keys, fields, alerts)
    for route in module.ROUTES
]
_STANDALONE = ("GET /status", "GET /screenshot", "DELETE ")  # They wait for no other.
_PATH = re.compile(r"(?:/session/(?P<session>[^/]+))?(?P<rest>.*?)/?", re.DOTALL)


class _Port(Factory):
    """It is open only while the runner runs."""

    def __init__(self, runner: Runner, service: Any) -> None:
        self._runner = runner
        self._connections = WrappingFactory(service)
        runner.when_stopped(self._hang_up)

    def buildProtocol(self, addr: IAddress | None) -> Any:
        return self._connections.buildProtocol(addr) if self._runner.running else None

    def _hang_up(self) -> None:
        for connection in list(self._connections.protocols):
            connection.abortConnection()


class Wda(Resource):
    isLeaf = True
    _hung: Deferred[None] | None

    def __init__(self, phone: "SimulatedIphone") -> None:
        super().__init__()
        self.requests: list[tuple[str, Json]] = []  # Such as ("POST /wda/tap", {"x": 1, "y": 2}).
        self.streams: set[MjpegStream] = set()
        self.location: tuple[float, float] | None = None
        self._phone = phone
        self._reset()
        phone.runner.when_stopped(self._reset)
        site = Site(self, timeout=None, reactor=phone.reactor)  # Never started, so it logs nothing.
        phone.ports[HTTP_PORT] = _Port(phone.runner, site)
        phone.ports[MJPEG_PORT] = _Port(
            phone.runner, Factory.forProtocol(lambda: MjpegStream(phone))
        )

    @property
    def hanging(self) -> bool:
        return self._hung is not None

    def resume(self) -> None:
        """The request that hangs goes on, and so do those behind it, even if nobody waits."""
        hung, self._hung = self._hung, None
        if hung:
            hung.callback(None)

    def abandon_requests(self, session: Session) -> None:
        """Those of a session that ends are answered at once. One that has begun still runs."""
        message = f"Session {session.id} was deleted while this request was still pending"
        error = WdaError("invalid session id", message)
        for reply, id in list(self._pending.items()):
            if id == session.id:
                reply.send(error.value, error.status)

    def render(self, request: Any) -> int:
        url = urlsplit(request.uri.decode(errors="replace"))
        path = _PATH.fullmatch(url.path)
        assert path
        line, body = f"{request.method.decode()} {path['rest']}", _parsed(request.content.read())
        self.requests.append((line, body))
        reply = _Reply(self._phone, request)
        if path["session"] and line != "DELETE ":
            self._pending[reply] = path["session"]
        queue = Lock() if line in _STANDALONE else self._queue
        queue.run(self._serve, reply, line, path["session"], body, dict(parse_qsl(url.query)))
        return NOT_DONE_YET

    def _reset(self) -> None:
        self.session: Session | None = None
        self.settings = RUNNER_SETTINGS | SESSION_SETTINGS
        self._queue = Lock()
        self._hung = None
        self._pending: dict[_Reply, str] = {}  # With the id of the session that each names.

    async def _serve(
        self, reply: "_Reply", line: str, session: str | None, body: Json, query: dict[str, str]
    ) -> None:
        faults, queue = self._phone.faults, self._queue
        hangs, current = faults.hang.strikes([line]), self.session
        if hangs:
            self._hung = Deferred()
            await self._hung
        try:
            route, parameters = _find(line, with_session=session is not None)
            if session and not (current and current.id == session):
                raise WdaError("invalid session id", "Session does not exist")
            if faults.error.strikes([line]):
                raise WdaError("unknown error", "Error getting main window kAXErrorServerNotFound")
            call = Call(self._phone, current if session else None, body, query | parameters)
            await self._run(route, call, reply)
        except WdaError as error:
            reply.send(error.value, error.status)
        except Exception as error:  # WebDriverAgent answers so for any exception.
            reply.send(WdaError("unknown error", repr(error)).value, 500)
        self._pending.pop(reply, None)
        if queue is not self._queue:
            queue.waiting.clear()  # They died with their runner.

    async def _run(self, route: Route, call: Call, reply: "_Reply") -> None:
        faults, is_input = self._phone.faults, route.effect is Effect.INPUT
        if is_input and faults.drop_before_input.strikes():
            reply.cut()
            return
        value = None if is_input and faults.input_dropped.strikes() else route.handler(call)
        if inspect.isawaitable(value):
            value = await value
        if is_input and faults.drop_during_input.strikes():
            reply.cut()
            return
        halved = route.effect is Effect.CAPTURE and faults.drop_during_read.strikes()
        reply.send(value, halved=halved)
        if is_input and faults.unplug_after_input.strikes():
            self._phone.unplug()


class _Reply:
    def __init__(self, phone: "SimulatedIphone", request: Any) -> None:
        self._phone = phone
        self._request = request
        self._awaited = True
        request.notifyFinish().addErrback(self._abandon)

    def send(self, value: object, status: int = 200, *, halved: bool = False) -> None:
        if not self._awaited:
            return
        self._awaited = halved  # It is answered once.
        request, session = self._request, self._phone.wda.session
        reply = {"value": value, "sessionId": session.id if session else None}
        body = json.dumps(reply, ensure_ascii=False).encode(errors="replace")
        request.setResponseCode(status)
        request.setHeader("Server", "WebDriverAgent/1.0")
        request.setHeader("Access-Control-Allow-Origin", "*")
        request.setHeader("Content-Type", "application/json;charset=UTF-8")
        request.setHeader("Content-Length", str(len(body)))
        if halved:
            request.write(body[: len(body) // 2])
            self.cut()
        else:
            request.write(body)
            request.finish()

    def cut(self) -> None:
        if self._awaited:
            self._request.loseConnection()
        if self._phone.faults.unplug_on_drop:
            self._phone.unplug()

    def _abandon(self, reason: object) -> None:
        self._awaited = False


def _find(line: str, *, with_session: bool) -> tuple[Route, dict[str, str]]:
    unfit = Prefix.NONE if with_session else Prefix.REQUIRED
    for route in _ROUTES:
        if route.prefix is not unfit and (match := route.pattern.fullmatch(line)):
            return route, {name: unquote(value) for name, value in match.groupdict().items()}
    raise WdaError("unknown command", f"Unhandled endpoint: {line.partition(' ')[2]}")


def _parsed(body: bytes) -> Json:
    try:
        arguments = json.loads(body)
    except ValueError:
        return {}
    return arguments if isinstance(arguments, dict) else {}
