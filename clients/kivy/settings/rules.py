"""Rules: the file's own, and those that Pinky adds."""

from functools import partial

from pinky.client.person.desk import Values
from pinky_console.kit import (
    Child,
    IconButton,
    MenuItem,
    Row,
    Tone,
    View,
    chip,
    foreign,
    list_row,
    section,
)
from pinky_console.settings import drafts, wording
from pinky_console.settings.asking import confirm
from pinky_console.settings.controls import add_button, folded, listing, menu_button
from pinky_console.settings.policy import needs_rules_file
from pinky_console.settings.remote import Feed
from pinky_console.settings.rule_form import RuleForm

_TONES: dict[str, Tone] = {"deny": "danger", "ask": "warn", "allow": "good"}


def editor(feed: Feed) -> View:
    remote = feed.remote
    own = listing(feed, lambda it: it["rules"], partial(_own_row, feed), "You have no rules.")
    add = add_button("Add rule", lambda: RuleForm(remote, feed.value, None).open())
    return section(
        "Rules",
        own,
        folded("the rules that Pinky adds", listing(feed, lambda it: it["built_in"], _row)),
        about="The strictest that matches wins: Block, then Ask, then Allow.",
        actions=needs_rules_file(remote, add),
    )


def _row(rule: Values, *actions: Child) -> View:
    decision = chip(wording.DECISIONS[rule["decision"]], _TONES[rule["decision"]])
    return list_row(foreign(rule["name"]), wording.matched(rule["match"]), decision, actions)


def _own_row(feed: Feed, rule: Values) -> View:
    """Each change names the revision that this row was drawn from."""
    remote, policy, name = feed.remote, feed.value, foreign(rule["name"])
    rules, at = policy["rules"], policy["rules"].index(rule)
    save = partial(remote.change, "rules.save", revision=policy["revision"])

    def move(by: int) -> object:
        others = [each for each in rules if each is not rule]
        return save(rules=[*others[: at + by], rule, *others[at + by :]])

    def remove() -> None:
        loss = {"deny": "stops blocking", "ask": "stops asking about", "allow": "stops matching"}
        consequence = f"“{name}” {loss[rule['decision']]} this: {wording.matched(rule['match'])}."
        if drafts.answers_about(feed.value, rule["name"]):
            consequence += " What is always allowed under it goes too."
        without = partial(save, rules=[each for each in rules if each is not rule], confirm=True)
        confirm("Remove this rule?", consequence, "Remove", without)

    def edit() -> None:
        RuleForm(remote, feed.value, rule["name"]).open()

    more = menu_button(
        f"More for {name}",
        MenuItem("Move up", partial(move, -1), "arrow_up") if at else None,
        MenuItem("Move down", partial(move, 1), "arrow_down") if at < len(rules) - 1 else None,
        MenuItem("Remove", remove, "trash_can_outline", danger=True),
    )
    actions = Row(IconButton("pencil_outline", f"Edit {name}", edit), more, gap=0)
    actions.shrinks_across = False
    return _row(rule, needs_rules_file(remote, actions))
