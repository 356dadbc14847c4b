"""Agents, people, screens and time in any order. After each move, the laws hold."""

import functools
import shutil
import tempfile
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from tests.laws import scenes
from tests.laws.agents import DEEDS, WAYS_TO_PAY, Agents
from tests.laws.people import ANSWERS, HALTS, LOOSENINGS, TIGHTENINGS, People
from tests.laws.world import SCOPES, World
from tests.support.loop import wait_aio

WAITS = {"50 s pass": 50, "70 s pass": 70, "15 minutes pass": 900, "a day passes": 87_000}
LEAVINGS = ("cancel", "release")
FATES = (None, "the price rises", "70 s pass", "stop")
RESENDS = ("as it was", "as another agent", "for another call")


def one_of(*groups):
    return st.sampled_from([each for group in groups for each in group])


PHONES = one_of(["SIM1"] * 3, ["SIM2"])
ANSWER = one_of(ANSWERS, ["allow once", "allow for the task", "always allow a lot"])
EVENT = one_of(HALTS, TIGHTENINGS, LOOSENINGS, scenes.PRICES, scenes.SCENES, WAITS, LEAVINGS)
MEANWHILE = one_of(
    [None, None, "70 s pass", "the price rises"] * 5,
    HALTS,
    TIGHTENINGS[:4],
    scenes.PRICES,
    WAITS,
    LEAVINGS,
)


def races(*events):
    """An event, and after how many answers of the disk or the phone it comes."""
    return st.none() | st.tuples(one_of(*events), one_of(range(12)))


def move(kind=rule, **strategies):
    def decorate(method):
        @functools.wraps(method)
        def run(self, **arguments):
            wait_aio(method(self, **arguments))
            self.world.check()

        return kind(**strategies)(run)

    return decorate


class Laws(RuleBasedStateMachine):
    """No rule has a precondition, so what is drawn never depends on how threads were scheduled."""

    def __init__(self, folder, reached):
        super().__init__()
        self._folder, self._reached = Path(tempfile.mkdtemp(dir=folder)), reached
        self.world = world = World(self._folder)
        wait_aio(world.open())
        world.oracle.secrets.update(scenes.SECRETS)
        for phone in world.phones.values():
            phone.faults.screencap_fails.arm()  # Pictures would take most of the time.
        self.agents, self.people = Agents(world), People(world)

    def teardown(self):
        world = self.world
        try:
            if not world.oracle.broken:
                wait_aio(self.people.do("SIM1", "stop all"))
                world.oracle.check_history()
                world.check()
        finally:
            timers = wait_aio(world.close())
            self._reached += world.oracle.reached
            shutil.rmtree(self._folder)
        assert not timers, "\n".join(map(str, timers))

    @move(initialize, order=st.permutations(FATES), way=one_of(WAYS_TO_PAY), after=one_of(range(3)))
    async def each_fate_of_a_payment(self, order, way, after):
        """A short run would often draw none of some."""
        for fate in order:
            await self.happen("SIM1", "the usual price", "go to the checkout", way)
            if fate == "stop":
                await self.racing("SIM1", (fate, after), self.people.answer("SIM1", "allow once"))
            else:
                await self.happen("SIM1", fate, "allow once", "resend as it was")

    @move(
        phone=PHONES,
        way=one_of(WAYS_TO_PAY),
        meanwhile=MEANWHILE,
        answer=ANSWER,
        race=races(HALTS[:2] * 2, HALTS[:4], TIGHTENINGS[:6], scenes.PRICES),
    )
    async def an_agent_pays(self, phone, way, meanwhile, answer, race):
        agent = await self.at_the_checkout(phone)
        await self.agents.do(agent, phone, way)
        await self.happen(phone, meanwhile)
        await self.racing(phone, race, self.people.answer(phone, answer))
        if meanwhile == "50 s pass":
            await self.agents.resend("as it was", 0)

    @move(
        phone=PHONES,
        first=one_of(list(ANSWERS)[1:4]),
        between=st.lists(
            one_of([None] * 6, scenes.PRICES, ["release", "a day passes"]), min_size=1, max_size=3
        ),
        race=races(HALTS[:4], TIGHTENINGS[:6]),
    )
    async def an_agent_pays_again_and_again(self, phone, first, between, race):
        await self.agents.do(await self.at_the_checkout(phone), phone, "tap Pay by ref")
        await self.people.answer(phone, first)
        for number, event in enumerate(between, 1):
            await self.happen(phone, event)
            paying = self.agents.do(await self.at_the_checkout(phone), phone, "tap Pay by point")
            await self.racing(phone, race if number == len(between) else None, paying)

    @move(
        phone=PHONES,
        scene=one_of(scenes.SCENES),
        deed=one_of(DEEDS, WAYS_TO_PAY),
        answer=st.none() | ANSWER,
        race=races(HALTS[:4]),
    )
    async def an_agent_acts(self, phone, scene, deed, answer, race):
        agent = self.agents.holder(phone)
        await self.happen(phone, scene)
        await self.agents.look(agent, phone)
        await self.racing(phone, race, self.agents.do(agent, phone, deed))
        if answer:
            await self.people.answer(phone, answer)

    @move(phone=PHONES, agent=one_of(SCOPES), deed=one_of(WAYS_TO_PAY, DEEDS))
    async def any_agent_acts_blindly(self, phone, agent, deed):
        await self.agents.do(agent, phone, deed)

    @move(phone=PHONES, agent=one_of(SCOPES), queues=st.booleans(), released=st.booleans())
    async def an_agent_connects(self, phone, agent, queues, released):
        await self.agents.connect(agent, phone, wait_ms=20_000 * queues)
        if released and self.agents.holder(phone) != agent:
            await self.happen(phone, "release")

    @move(how=one_of(RESENDS), age=one_of([0, 0, 1, 2]))
    async def an_agent_resends(self, how, age):
        await self.agents.resend(how, age)

    @move(phone=PHONES, answer=ANSWER)
    async def a_person_answers(self, phone, answer):
        await self.people.answer(phone, answer)

    @move(phone=PHONES, event=EVENT, then=one_of(WAYS_TO_PAY, DEEDS))
    async def something_happens(self, phone, event, then):
        await self.happen(phone, event)
        await self.agents.do(self.agents.holder(phone), phone, then)

    async def at_the_checkout(self, phone):
        if any(card.phone == phone for card in self.world.open_cards):
            await self.people.answer(phone, "deny")
        await self.people.relent(phone)
        scenes.checkout(self.world.phones[phone])
        await self.agents.look(agent := self.agents.holder(phone), phone)
        return agent

    async def racing(self, phone, race, work):
        """Return whether the event came while the work was under way."""
        if race is None:
            await work
            return False
        event, answers = race
        clock = self.world.clock
        clock.hold(answers)
        await work
        if raced := bool(clock.held):
            self.world.note(f"Answer {answers} is slow")
            self.world.oracle.reached[f"a race with {'Stop' if 'stop' in event else event}"] += 1
            await self.happen(phone, event)
        clock.let_go()
        await self.world.settle()
        return raced

    async def happen(self, phone, *events):
        for event in filter(None, events):
            await self._happen(phone, event)

    async def _happen(self, phone, event):
        agents, agent = self.agents, self.agents.holder(phone)
        if change := {**scenes.SCENES, **scenes.PRICES}.get(event):
            self.world.note(f"On {phone}: {event}")
            change(self.world.phones[phone])
        elif event in WAITS:
            self.world.note(event)
            await self.world.pass_time(WAITS[event])
        elif event in WAYS_TO_PAY or event in DEEDS:
            await agents.do(agent, phone, event)
        elif event in ANSWERS:
            await self.people.answer(phone, event)
        elif event.startswith("resend "):
            await agents.resend(event.removeprefix("resend "), 0)
        elif event in ("connect", "look", "release"):
            await getattr(agents, event)(agent, phone)
        elif event == "another agent connects":
            await agents.connect("Bo", phone)
        elif event == "cancel":
            await agents.cancel(phone)
        elif event == "go to the checkout":
            await self.at_the_checkout(phone)
        else:
            await self.people.do(phone, event)
