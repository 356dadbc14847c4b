"""What a tap would meet, in words."""

from pinky.client.person.desk import Values
from pinky_console.kit import Column, Label, Row, Tone, View, emblem, foreign

_DECISIONS: dict[str, tuple[str, Tone, str]] = {
    "allow": ("Allowed", "good", "check"),
    "ask": ("Asks", "warn", "hand_back_right_outline"),
    "deny": ("Denied", "danger", "cancel"),
}


def headline(verdict: Values) -> str:
    decision, rule = verdict["decision"], verdict["rule"]
    if not rule:
        return _DECISIONS[decision][0]
    link = {"allow": "despite", "ask": "under", "deny": "by"}[decision]
    return f"{_DECISIONS[decision][0]} {link} “{foreign(rule)}”"


def verdict_card(verdict: Values) -> View:
    """`verdict` is from `inspect.point`."""
    _, tone, icon = _DECISIONS[verdict["decision"]]
    label = verdict["label"] and f"“{foreign(verdict['label'])}”"
    target = label or ("a control with no label" if verdict["bounds"] else "no control")
    amount = f" · {foreign(verdict['amount'])}" if verdict["amount"] else ""
    actions = f"Actions: {', '.join(verdict['actions']) or 'none'}{amount}"
    withheld = verdict["decision"] == "deny" and not (verdict["bounds"] or verdict["actions"])
    words = Column(
        Label(headline(verdict), "heading", tone, lines=2),
        not withheld and [Label(f"A tap on {target}", lines=2), Label(actions, "code", lines=2)],
        verdict["why"] and Label(foreign(verdict["why"]), "small", "muted", lines=4),
        gap=2,
        grow=1,
    )
    return Row(emblem(icon, tone, 32), words, gap=10, align="start")
