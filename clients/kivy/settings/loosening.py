"""Whether a change lets an agent or a person do more, and so has to be confirmed."""

from collections.abc import Iterable, Sequence

from pinky.client.person.desk import Values
from pinky.model.agents import Scope
from pinky.model.verdicts import Decision


def is_earlier(order: Iterable[str], first: str, second: str) -> bool:
    ranks = list(order)
    return ranks.index(first) < ranks.index(second)


def adds(old: Sequence[str] | None, new: Sequence[str] | None) -> bool:
    """Of apps or phones, where None is all of them."""
    return old is not None and (new is None or not set(new) <= set(old))


def widens_scope(old: str | None, new: str) -> bool:
    if old is None:
        return True
    was, now = Scope.parse(old), Scope.parse(new)
    return now.mode.strictness < was.mode.strictness or adds(was.apps, now.apps)


def weakens_rule(old: Values, new: Values) -> bool:
    was, now = Decision(old["decision"]), Decision(new["decision"])
    narrowed = any(adds(values, old["match"].get(key)) for key, values in new["match"].items())
    return was is not Decision.ALLOW and (narrowed or now.strictness < was.strictness)


def raised_limit(limits: Iterable[Values], new: Values) -> Values | None:
    """The one that `new` would replace, if that allows less."""

    def slot(limit: Values) -> object:
        return limit["app"].casefold(), set(limit.get("action", ())), limit["per"]

    return next((it for it in limits if slot(it) == slot(new) and it["most"] < new["most"]), None)
