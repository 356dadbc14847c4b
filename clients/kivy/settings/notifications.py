"""How a person who is away hears that an agent needs them."""

from pinky.client.person.desk import Values
from pinky_console.kit import (
    Button,
    Child,
    Column,
    View,
    banner,
    chip,
    emblem,
    foreign,
    list_row,
    rows,
    section,
)
from pinky_console.settings.remote import Feed, Remote

_PUSH = "Pair your own phone's browser, and turn notifications on in its Settings."
_WEBHOOK = "For ntfy, Slack and the like. Set webhook_url in settings.yaml and restart the gateway."


def channels(remote: Remote) -> View:
    governs, results = remote.may("govern"), Column(shown=False)

    async def test() -> None:
        tried = await remote.desk.call("notify.test")
        results.show(map(_result, tried) if tried else banner("Neither is set up yet."))
        results.shown = True

    def webhook(feed: Feed) -> Child:
        state = chip("On", "good") if _has_webhook(feed.value) else chip("Off")
        return list_row("Webhook", _WEBHOOK, state, leading=emblem("webhook"))

    return section(
        "While you are away",
        rows(
            list_row("Push", _PUSH, leading=emblem("bell_outline")),
            governs and Feed(remote, "settings.get", webhook, seldom=True),
        ),
        results,
        about="A notification holds a link and nothing from a screen. It can allow nothing.",
        actions=governs and Button("Send a test", test, small=True),
    )


def _has_webhook(gateway: Values) -> bool:
    return any(each["name"] == "webhook_url" and each["changed"] for each in gateway["settings"])


def _result(tried: Values) -> View:
    what = f"The {tried['channel']} to {foreign(tried['to'])}"
    if tried["ok"]:
        return banner(f"{what} was accepted.", "good")
    return banner(foreign(tried["problem"]), "danger", title=f"{what} failed")
