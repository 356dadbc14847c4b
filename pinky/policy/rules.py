"""Rules, and which of several wins."""

from collections.abc import Iterable

from attrs import frozen

from pinky.model.effects import Action
from pinky.model.verdicts import Decision


@frozen(kw_only=True)
class Rule:
    """Matches when each condition that it states holds. An empty set states none."""

    name: str
    decision: Decision
    categories: frozenset[str] = frozenset()
    actions: frozenset[Action] = frozenset()

    def matches(self, categories: frozenset[str], actions: frozenset[Action]) -> bool:
        return (not self.categories or not self.categories.isdisjoint(categories)) and (
            not self.actions or not self.actions.isdisjoint(actions)
        )


def strictest(rules: Iterable[Rule]) -> Rule | None:
    """Among equally strict rules the first one names the result."""
    return max(rules, key=lambda rule: list(Decision).index(rule.decision), default=None)


CREDENTIALS = Rule(
    name="credentials", decision=Decision.DENY, actions=frozenset({Action.CREDENTIAL})
)

DEFAULT_RULES = (
    Rule(name="Payments", decision=Decision.ASK, actions=frozenset({Action.PAYMENT})),
    Rule(name="Unreadable screens", decision=Decision.ASK, actions=frozenset({Action.UNREADABLE})),
    Rule(name="Finance apps", decision=Decision.DENY, categories=frozenset({"finance"})),
    Rule(name="Password managers", decision=Decision.DENY, categories=frozenset({"passwords"})),
    CREDENTIALS,
)
