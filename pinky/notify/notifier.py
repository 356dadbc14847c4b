"""The notifier as the rest of the gateway sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import frozen
from twisted.internet.defer import Deferred, gatherResults

from pinky.gateway.people.control import Control
from pinky.gateway.signals import report
from pinky.identity.folder import Identities
from pinky.model.clients import Client
from pinky.model.errors import PinkyError
from pinky.notify import messages
from pinky.notify.courier import Courier
from pinky.notify.endpoints import parse_subscription
from pinky.notify.needs import needs_of
from pinky.notify.posting import Poster
from pinky.notify.subscriptions import Subscriber, Subscriptions
from pinky.notify.summoner import Route, Summoner
from pinky.notify.troubles import Troubles
from pinky.notify.vapid import Vapid
from pinky.notify.webhook import Webhook
from pinky.notify.webpush import WebPush
from pinky.settings import Settings

_TEST_LIFE = 60
_TESTS_A_MINUTE = 5  # Push services hold a flood against the gateway's key, which all share.


@frozen(kw_only=True)
class Standing:
    """Of one browser's push."""

    key: str
    subscribed: bool
    endpoint: str | None
    problem: str


@frozen(kw_only=True)
class Trial:
    channel: str
    to: str
    ok: bool
    problem: str


class Notifier:
    def __init__(
        self,
        reactor: Any,
        settings: Settings,
        identities: Identities,
        control: Control,
        page: str,
        troubled: Callable[[str, str | None], None],
    ) -> None:
        """This blocks, and raises for a key or a webhook that could never work."""
        poster, url = Poster(reactor), settings.webhook_url
        vapid = Vapid.open(identities.home.push_key, settings.push_contact)
        hook = url and Webhook(poster, url, settings.webhook_format, settings.webhook_token)
        self._clock = reactor
        self._control = control
        self._attendance = identities.attendance
        self._courier = Courier(
            clock=reactor,
            registry=identities.registry,
            subscriptions=Subscriptions(identities.database),
            push=WebPush(reactor, poster, vapid, settings.push_hosts),
            webhook=hook or None,
            page=page,
            troubles=Troubles(troubled),
        )
        self._summoner = Summoner(
            reactor, self._courier, control.approvals.extend, settings.away_timeout
        )
        self._unsubscribes: list[Callable[[], None]] = []
        self._tests: list[tuple[float, str]] = []

    async def open(self) -> None:
        self._unsubscribes = [
            self._control.subscribe(lambda event: self._review()),
            self._attendance.subscribe(self._review),
            self._attendance.subscribe(self._forget_the_revoked),
        ]
        self._review()

    async def close(self) -> None:
        """Before the connections close, which would look like everyone leaving."""
        while self._unsubscribes:
            self._unsubscribes.pop()()
        self._summoner.close()

    async def standing(self, client: Client) -> Standing:
        found = await self._courier.subscriptions.of(client.id)
        return Standing(
            key=self._courier.push.vapid.public_key,
            subscribed=found is not None,
            endpoint=found.subscription.endpoint if found else None,
            problem=self._courier.troubles.problem(client.id),
        )

    async def subscribe(self, client: Client, given: Mapping[str, Any], origin: str) -> None:
        subscription = parse_subscription(given, self._courier.push.further_hosts)
        page = f"{origin}/" if origin else self._courier.page
        await self._courier.subscriptions.save(client.id, Subscriber(subscription, page))
        self._courier.troubles.clear(client.id)

    async def unsubscribe(self, client: Client) -> None:
        if found := await self._courier.subscriptions.of(client.id):
            await self._courier.subscriptions.remove(found.subscription)
        self._courier.troubles.clear(client.id)

    async def test(self, client: Client) -> None:
        now = self._clock.seconds()
        self._tests = [(at, who) for at, who in self._tests if now - at < 60]
        if sum(who == client.id for _, who in self._tests) >= _TESTS_A_MINUTE:
            raise PinkyError(f"The limit is {_TESTS_A_MINUTE} tests a minute. Try again later.")
        self._tests.append((now, client.id))
        await self._courier.attempt(Route.to(client), messages.TEST, _TEST_LIFE)

    async def test_all(self) -> Sequence[Trial]:
        routes = await self._courier.routes()
        return await gatherResults(Deferred.fromCoroutine(self._try(each)) for each in routes)

    async def _try(self, route: Route) -> Trial:
        problem, hook = "", self._courier.webhook
        try:
            await self._courier.attempt(route, messages.TEST, _TEST_LIFE)
        except PinkyError as failure:
            problem = str(failure)
        channel, to = (
            ("webhook", hook.format) if hook and not route.person else ("push", route.name)
        )
        return Trial(channel=channel, to=to, ok=not problem, problem=problem)

    def _review(self) -> None:
        self._summoner.update(needs_of(self._control), self._attendance.people)

    def _forget_the_revoked(self) -> None:
        """Listing the routes drops the troubles of clients that have gone."""
        if self._courier.troubles.with_browsers:
            Deferred.fromCoroutine(self._courier.routes()).addErrback(report)
