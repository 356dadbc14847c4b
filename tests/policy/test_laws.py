"""What holds for any rules and any input."""

from collections import Counter
from decimal import Decimal

from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from pinky.model.agents import Mode, Scope
from pinky.model.effects import Action, Effect
from pinky.model.money import Amount
from pinky.model.phones import App, Phone, PhoneState
from pinky.model.verdicts import Decision, Move, Question
from pinky.policy.guard import Guard
from pinky.policy.loosening import loosened_rules
from pinky.policy.presets import BUILT_IN_NAMES, TASK_APPS
from pinky.policy.rules import Exemption, Match, Policy, Preset, Rule
from pinky.policy.standing import Grant

# Few enough values that rules, answers and questions often meet.
APPS = [App(id="com.shop", name="Shop"), App(id="com.somebank", name="Bank")]
NAMES = ["Mine", "Other", "Payments", "Security settings"]
ACTIONS = [
    Action.COMMIT,
    Action.PAYMENT,
    Action.CREDENTIAL,
    Action.SECURITY_SETTING,
    Action.UNREADABLE,
]
PHONE = Phone(id="one", name="One", platform="p", backend="b", state=PhoneState.READY)

thorough = settings(max_examples=400)


def some(values, most=2):
    return st.lists(st.sampled_from(values), max_size=most, unique=True).map(tuple)


def mostly(usual, *others):
    return st.sampled_from([usual] * 2 * len(others) + list(others))


def money(value, currency="$"):
    return Amount(f"{currency}{value}", Decimal(value), currency)


amounts = st.builds(money, st.sampled_from([5, 20, 21, 50]), mostly("$", "EUR"))
rules = st.builds(
    Rule,
    st.sampled_from(NAMES),
    st.builds(
        Match,
        apps=some(["Shop", "com.some*"], 1),
        categories=mostly((), ("finance",)),
        actions=some(ACTIONS),
        words=mostly((), ("now",)),
    ),
    st.sampled_from(Decision),
)
exemptions = st.builds(
    Exemption,
    rule=st.sampled_from([*NAMES, "Commits", "Unreadable screens", "credentials", TASK_APPS]),
    along=st.sampled_from([(), tuple(NAMES), (*NAMES, *BUILT_IN_NAMES)]),
    app=st.sampled_from([app.id for app in APPS]),
    each=mostly(money(20), None),
    daily=st.just(money(50)),
)
policies = st.builds(
    Policy,
    preset=st.sampled_from(Preset),
    mode=mostly(Mode.NORMAL, Mode.READ_ONLY),
    phones=mostly((), (("One", Mode.READ_ONLY),), (("one", Mode.WATCH_ONLY),)),
    blocked_apps=mostly((), ("Bank",)),
    always_allow=st.lists(exemptions, max_size=6).map(tuple),
    rules=st.lists(rules, max_size=3).map(tuple),
)
questions = st.builds(
    Question,
    at=st.just(0.0),
    phone=st.just(PHONE),
    app=st.sampled_from(APPS),
    move=mostly(Move.TOUCH, Move.TYPE, Move.LAUNCH),
    effect=st.builds(
        Effect,
        actions=some(ACTIONS).map(frozenset),
        label=st.sampled_from(["Pay now", "Delete"]),
        amount=st.none() | amounts | amounts,
    ),
    scope=mostly(Scope(), Scope(mode=Mode.READ_ONLY), Scope(apps=("Shop",))),
    task_apps=mostly(None, ("Shop",)),
    spent=st.lists(amounts, max_size=2).map(tuple),
)

# Left to chance, an answer would hardly ever fit a question. So many get ones that do.
FITTING = tuple(
    Exemption(
        rule=rule, along=(*NAMES, *BUILT_IN_NAMES), app=app.id, each=money(20), daily=money(50)
    )
    for rule in ("Payments", "Commits", "Mine", "Security settings", "credentials", TASK_APPS)
    for app in APPS
)
FITTING += tuple(evolve(each, each=None, daily=None) for each in FITTING)
policies |= policies.map(lambda policy: evolve(policy, always_allow=FITTING))
policies |= st.builds(
    Policy,
    preset=st.just(Preset.MESSAGES),
    always_allow=st.just(FITTING),
    rules=st.lists(rules, max_size=1).map(tuple),
)
questions |= st.builds(
    lambda question, actions, amount: evolve(question, effect=Effect(actions, amount=amount)),
    questions,
    st.sampled_from([frozenset({Action.COMMIT}), frozenset({Action.COMMIT, Action.PAYMENT})]),
    amounts,
)


def weigh(policy, question):
    return Guard(policy).weigh(question)


def without_answers(policy):
    return evolve(policy, always_allow=())


def test_the_examples_reach_every_kind_of_verdict():
    """Else the laws below could hold only because nothing is ever lifted."""
    seen = Counter()

    @thorough
    @given(policies, questions)
    def look(policy, question):
        verdict = weigh(policy, question)
        seen[verdict.decision, bool(verdict.waived), question.pays] += 1

    look()
    assert len(seen) == 7  # All but a payment that is allowed without an answer.
    assert min(seen.values()) >= 3, seen


@thorough
@given(policies, rules, st.integers(0, 3), questions)
def test_adding_a_rule_never_weakens_a_verdict(policy, rule, place, question):
    more = evolve(policy, rules=(*policy.rules[:place], rule, *policy.rules[place:]))

    assert weigh(more, question).decision.strictness >= weigh(policy, question).decision.strictness


@thorough
@given(policies, questions, st.data())
def test_order_never_changes_a_verdict(policy, question, data):
    shuffled = evolve(
        policy,
        rules=tuple(data.draw(st.permutations(policy.rules))),
        always_allow=tuple(data.draw(st.permutations(policy.always_allow))),
    )

    assert weigh(shuffled, question).decision is weigh(policy, question).decision


@thorough
@given(policies, questions)
def test_always_allow_never_lifts_a_deny_a_mode_a_scope_or_an_app_list(policy, question):
    plain, answered = weigh(without_answers(policy), question), weigh(policy, question)

    assert answered.barrier == plain.barrier
    assert (TASK_APPS in repr(answered.asks)) == (TASK_APPS in repr(plain.asks))
    if plain.asks and not answered.asks:
        assert policy.modes_of(PHONE) == {Mode.NORMAL} == {question.scope.mode}
        assert question.scope.covers(question.app)
        assert Scope(apps=question.task_apps).covers(question.app)
        assert policy.preset is not Preset.EVERYTHING
        assert not question.effect.actions & {Action.SECURITY_SETTING, Action.UNREADABLE}


@thorough
@given(policies, questions)
def test_a_payment_goes_unasked_only_within_both_limits(policy, question):
    question = evolve(question, effect=evolve(question.effect, actions=frozenset({Action.PAYMENT})))
    amount = question.effect.amount

    if weigh(policy, question).decision is Decision.ALLOW:
        assert (amount.currency, amount.value <= 20) == ("$", True)
        assert (
            amount.value + sum(each.value for each in question.spent if each.currency == "$") <= 50
        )


@thorough
@given(policies, questions, questions)
def test_a_tasks_grant_covers_no_other_app_no_dearer_payment_and_no_security_setting(
    policy, first, later
):
    grant = Grant.of(first, weigh(policy, first))
    verdict = weigh(policy, later)

    if grant and verdict.asks and grant.covers(later, verdict):
        assert later.app == first.app
        assert weigh(policy, first).rule in [ask.rule for ask in verdict.asks]
        assert not verdict.caution
        assert Action.SECURITY_SETTING not in later.effect.actions
        assert not later.pays or later.effect.amount.value <= first.effect.amount.value


@thorough
@given(
    policies,
    policies,
    st.sets(st.sampled_from([a.name for a in Policy.__attrs_attrs__]), max_size=2),
    questions,
)
def test_an_edit_that_weakens_any_verdict_is_announced(old, other, parts, question):
    new = evolve(old, **{name: getattr(other, name) for name in parts})

    if weigh(new, question).decision.strictness < weigh(old, question).decision.strictness:
        assert list(loosened_rules(old, new))
