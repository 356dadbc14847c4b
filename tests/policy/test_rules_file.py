import re

import pytest

from pinky.model.agents import Mode
from pinky.model.effects import Action
from pinky.model.errors import PinkyError
from pinky.model.phones import App
from pinky.model.verdicts import Decision
from pinky.policy import edits
from pinky.policy.catalog import Catalog, dump_catalog, parse_catalog
from pinky.policy.loosening import loosened_rules
from pinky.policy.rules import Match, Period, Preset, RateLimit, Rule
from pinky.policy.rules_file import SHIPPED, dump_policy, parse_policy

FULL = """\
version: 1
preset: messages
mask_codes: no
phones:
  - {phone: Pixel 9, mode: read-only}
rate_limits:
  - {app: Chatter, action: send_message, most: 10, per: hour}
always_allow:
  - rule: Chat
    app: com.chatter.app
  - rule: Payments
    with: [Commits]
    app: com.dinely.app
    each: 12,50 €
    daily: EUR 50
rules:
  - name: Chat
    match: {app: [com.chatter.app], action: [commit, send_message]}
    decision: ask
  - name: No yes
    match: {words: [yes, 1.10]}
    decision: deny
"""


def parse(content):
    return parse_policy("rules.yaml", content if isinstance(content, bytes) else content.encode())


def test_every_part_is_read_and_survives_being_written():
    policy = parse(FULL)

    assert (policy.preset, policy.mask_codes) == (Preset.MESSAGES, False)
    assert policy.phones == (("Pixel 9", Mode.READ_ONLY),)
    sends = (Action.SEND_MESSAGE,)
    assert policy.rate_limits == (
        RateLimit(app="Chatter", most=10, per=Period.HOUR, actions=sends),
    )
    each, daily = policy.always_allow[1].each, policy.always_allow[1].daily
    assert (str(each.value), each.currency, daily.value, daily.currency) == (
        "12.50",
        "EUR",
        50,
        "EUR",
    )
    assert policy.rules[1] == Rule("No yes", Match(words=("yes", "1.10")), Decision.DENY)
    assert parse(dump_policy(policy)) == policy
    assert parse(dump_policy(SHIPPED)) == SHIPPED


@pytest.mark.parametrize(
    "content",
    [
        FULL.encode("utf-8-sig"),
        FULL.encode("utf-16"),
        FULL.replace("\n", " \r\n\r\n"),
        "---\n# Mine\n" + FULL.removeprefix("version: 1\n").rstrip(),
        FULL.replace("decision: deny", "Decision: BLOCK").replace("messages", "Messages"),
        FULL.replace("[commit, send_message]", "'Commit, Send message'"),
        FULL.replace("{app: [com.chatter.app], action:", "{apps: com.chatter.app, actions:"),
        FULL.replace("mask_codes: no", "mask-codes: Off\nblocked_apps:").replace(
            "read-only", "read_only"
        ),
        FULL.replace("rule: Payments", "rule: payments").replace("[Commits]", "commits"),
    ],
)
def test_a_file_as_people_save_it_means_the_same(content):
    assert parse(content) == parse(FULL)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "action: [commit,",
            "action: [comit,",
            "line 18: 'comit' is not known here. Did you mean commit?",
        ),
        (
            "preset: messages",
            "presett: messages",
            "line 2: 'presett' is not known here. Did you mean preset?",
        ),
        (
            "mask_codes: no",
            "mask_codes: never",
            "line 3: 'never' is not known here. Use one of: yes, no",
        ),
        ("  - name: No yes\n    match", "  - match", "line 20: this entry has no name"),
        ("    decision: ask\n", "", "line 17: this entry has no decision"),
        ("name: No yes", "name: chat", "line 20: two rules are called 'chat'"),
        ("{words: [yes, 1.10]}", "{}", "line 21: match has nothing to match"),
        ("app: [com.chatter.app]", "app: []", "line 18: match has nothing to match"),
        ("app: [com.chatter.app]", "app: ['com.*.app']", "line 18: 'com.*.app' has a * inside"),
        ("rule: Chat", "rule: Chats", "line 9: no rule is called 'Chats'"),
        ("    daily: EUR 50\n", "", "line 11: always allowing payments takes two limits"),
        ("EUR 50", "50", "line 15: '50' is not a clear sum with its currency"),
        ("EUR 50", "1,250 KWD", "line 15: '1,250 KWD' is not a clear sum"),
        ("EUR 50", "$50", "line 15: each and daily are in different currencies"),
        ("EUR 50", "EUR 5", "line 15: The limit for one payment is above"),
        ("app: com.dinely.app", "app: Dinely", "line 13: 'Dinely' is no app's id"),
        (
            "phones:",
            "blocked_apps:\n  com.a.b\n  com.c.d\nphones:",
            "line 5: 'com.a.b com.c.d' is not one app",
        ),
        ("phones:", "blocked_apps:\n  -com.a.b\nphones:", "line 5: '-com.a.b' is not one app"),
        (
            "phones:",
            "blocked_apps:\n- com.a.b\n  - Orbit\nphones:",
            "'com.a.b - Orbit' is not one app",
        ),
        ("most: 10", "most: 0", "line 7: most must be a whole number"),
        ("    decision: deny", "\tdecision: deny", "line 22: not valid YAML"),
        ("version: 1", "version: 2", "line 1: this Pinky reads version 1 only"),
        ("rules:\n", "rules:\n" + "  - x\n" * 1001, "more than the limit of 1,000 entries"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_gives_its_line_and_the_fix(old, new, message):
    with pytest.raises(PinkyError, match=re.escape(message)):
        parse(FULL.replace(old, new))


def test_a_file_that_was_cut_short_never_loads_with_fewer_rules():
    whole = dump_policy(SHIPPED)
    loaded = set()
    for length in range(len(whole)):
        try:
            loaded.add(parse(whole[:length]).rules)
        except PinkyError:
            continue

    assert loaded == {SHIPPED.rules}


def test_apps_may_share_a_line_and_have_spaces_in_their_names():
    policy = parse("rules: []\nblocked_apps:\n- com.a.b, com.c.d\n- Booking.com Hotels\n")

    assert policy.blocked_apps == ("com.a.b", "com.c.d", "Booking.com Hotels")
    names = ("Bed, Bath", "J.P.Morgan Mobile")
    assert parse(f"rules: []\nblocked_apps: {list(names)}").blocked_apps == names


def test_giving_a_rule_the_name_of_an_exempt_one_is_a_loosening():
    renamed = parse(FULL.replace("name: No yes", "name: Payments").replace("deny", "ask"))

    assert list(loosened_rules(parse(FULL.replace("deny", "ask")), renamed)) == [
        "the rule “No yes” was weakened or removed"
    ]


def test_removing_a_rule_drops_the_answers_about_it():
    policy = parse(FULL)

    changed = edits.with_rules(policy, [], edits.revision(policy), confirmed=True)

    assert [each.rule for each in changed.always_allow] == ["Payments"]


def test_an_apps_file_adds_to_the_bundled_list_and_excludes_from_it():
    text = "categories: {Finance: [com.acme.*, com.acme.cash]}\n"
    text += "exclude: [Venmo, com.acme.*, Food Bank]"
    catalog = parse_catalog("apps.yaml", text.encode())

    def finance(app_id, name="App"):
        return "finance" in catalog.categories_of(App(id=app_id, name=name))

    assert finance("com.chase.sig.android")
    assert finance("com.acme.cash")
    assert not any(
        (finance("com.venmo", "Venmo"), finance("com.acme.maps"), finance("org.x", "Food Bank"))
    )
    assert parse_catalog("apps.yaml", dump_catalog(catalog)).exclude == catalog.exclude
    assert not any(parse_catalog("apps.yaml", dump_catalog(Catalog())).entries.values())
    with pytest.raises(PinkyError, match="lists nothing"):
        parse_catalog("apps.yaml", b"")
