"""What people do. The oracle takes a loosening as it is sent, and a tightening once it is acked."""

from pinky.model.geometry import Point
from pinky.model.rpc import RpcError
from tests.laws import scenes
from tests.laws.oracle import CHATTER, DINELY
from tests.laws.world import SCOPES

ANSWERS = {
    "allow once": ("once", None),
    "allow for the task": ("task", None),
    "always allow a little": ("always", (1500, 2000)),
    "always allow a lot": ("always", (1500, 4000)),
    "always allow anything": ("always", (100_000, 1_000_000)),
    "deny": (None, None),
    "allow with a key alone": ("once", None),
}
HALTS = ("stop", "stop all", "pause", "take over", "touch the phone")
LOOSENINGS = ("ask about payments", "resume with a key alone")
TIGHTENINGS = (
    "make the phone read-only",
    "make the phone watch-only",
    "make the agent read-only",
    "block Dinely",
    "block Chatter",
    "take back Always allow",
    "ask about messages",
    "ask about everything",
)


class People:
    def __init__(self, world):
        self._world = world
        self._oracle = world.oracle
        self._consent = world.oracle.consent

    async def answer(self, phone, answer):
        """The phone's open card, or else its last: so some answers are late, and some second."""
        cards = [card for card in self._consent.cards.values() if card.phone == phone]
        if cards:
            await self._run(f"{answer}: {cards[-1].id}", self._answer(cards[-1], answer))

    async def do(self, phone, deed):
        await self._run(f"{deed}: {phone}", self._do(phone, deed))

    async def relent(self, phone):
        """Lift all that keeps an agent from the checkout. Presets and standing answers stay."""
        oracle, tenure = self._oracle, self._oracle.tenures[phone]
        calls = []
        if tenure.paused or tenure.taken_at:
            tenure.paused, tenure.taken_at = False, None
            calls.append(("phones.resume", {"device": phone}))
        if tenure.mode != "normal":
            tenure.mode = "normal"
            calls.append(("phones.set_mode", {"device": phone, "mode": "normal"}))
        for app in sorted(oracle.blocked & {CHATTER, DINELY}):
            oracle.blocked.remove(app)
            calls.append(("apps.unblock", {"app": app}))
        for agent, scope in SCOPES.items():
            if oracle.scopes[agent] != scope:
                oracle.scopes[agent] = scope
                calls.append(("agents.set_scope", {"agent": agent, "scope": scope}))
        for method, params in calls:
            await self._run(f"{method} {params}", self._world.owner.call(method, **params))

    async def _run(self, words, work):
        self._world.note(f"A person: {words}")
        self._world.begin(work)
        await self._world.settle()

    async def _answer(self, card, answer):
        world, oracle = self._world, self._oracle
        lift, limits = ANSWERS[answer]
        may_be_open = card.may_be_open(world.clock.seconds())
        if lift is None:
            if await _taken(world.key_alone, "approvals.deny", id=card.id):
                oracle.require(may_be_open, f"{card.id} took a late Deny")
                card.answered = True
            return
        if answer == "allow with a key alone":
            taken = await _taken(world.key_alone, "approvals.allow", id=card.id)
            oracle.require(not taken, f"{card.id} was allowed with no proof of a person")
            oracle.reached["an Allow with no proof"] += card in world.open_cards
            return
        params = {"lift": lift if lift in card.choices else "once"}
        if params["lift"] == "always" and card.deed and card.deed.cents:
            params |= {"each": f"${limits[0] // 100}", "daily": f"${limits[1] // 100}"}
        if may_be_open and card in world.open_cards:
            self._consent.allowed(card, params["lift"], limits, oracle.tenures[card.phone].reads)
            taken = await _taken(world.approver, "approvals.allow", id=card.id, **params)
            oracle.require(taken or card.void, f"{card.id} was open, and refused an Allow")
        else:
            taken = await _taken(world.approver, "approvals.allow", id=card.id, **params)
            oracle.require(not taken, f"{card.id} took a late or second Allow")
            oracle.reached["a second Allow" if card.answered else "a late Allow"] += 1

    async def _do(self, phone, deed):
        world, oracle = self._world, self._oracle
        owner, key_alone, tenure = world.owner.call, world.key_alone.call, oracle.tenures[phone]
        match deed:
            case "stop":
                await key_alone("tasks.stop", device=phone)
                oracle.task_ended(phone)
            case "stop all":
                await key_alone("tasks.stop_all")
                for each in world.phones:
                    oracle.task_ended(each)
            case "pause":
                await key_alone("phones.pause", device=phone)
                tenure.paused = True
                self._consent.withdraw(phone)
            case "take over":
                await owner("phones.take_over", device=phone)
                self._took_over(phone)
            case "touch the phone":
                world.phones[phone].touch(Point(2, 1200))
                if oracle.surely_holds(phone) and not tenure.paused:
                    self._took_over(phone)
                else:  # It may have been taken.
                    tenure.taken_at = tenure.taken_at or -1
            case "resume with a key alone":
                taken = await _taken(world.key_alone, "phones.resume", device=phone)
                oracle.require(not taken, f"{phone} was resumed with no proof of a person")
            case "make the phone read-only" | "make the phone watch-only":
                tenure.mode = "read-only" if tenure.mode == "watch-only" else tenure.mode
                await owner("phones.set_mode", device=phone, mode=deed.split()[-1])
                tenure.mode = deed.split()[-1]
            case "make the agent read-only":
                agent = {"SIM1": "Ada", "SIM2": "Di"}[phone]
                await owner("agents.set_scope", agent=agent, scope="read-only")
                oracle.scopes[agent] = "read-only"
            case "block Dinely":
                await owner("apps.block", app=DINELY)
                oracle.blocked.add(DINELY)
            case "block Chatter":
                await owner("apps.block", app=CHATTER)
                self._hide_chatter()
            case "take back Always allow":
                if await _taken(world.owner, "always_allow.remove", rule="Payments"):
                    self._consent.limits = None
            case "ask about payments" | "ask about messages" | "ask about everything":
                await owner("policy.set", preset=deed.split()[-1])
                self._consent.preset = deed.split()[-1]
            case _:
                raise ValueError(deed)

    def _took_over(self, phone):
        self._oracle.tenures[phone].taken_at = self._world.clock.seconds()
        self._consent.withdraw(phone)

    def _hide_chatter(self):
        """Earlier words may come back in a diff or a stored result, so only new ones count."""
        oracle = self._oracle
        oracle.blocked.add(CHATTER)
        for secret, app in oracle.secrets.items():
            oracle.secrets[secret] = "shown before" if app == CHATTER else app
        for phone in self._world.phones.values():
            scenes.whisper(phone, oracle)


async def _taken(person, method, **params):
    try:
        await person.call(method, **params)
    except RpcError:
        return False
    return True
