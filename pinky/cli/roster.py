"""`pinky phones`: the commands that list phones and set them up."""

import sys
from typing import Any

import click

from pinky.cli import adding
from pinky.cli.checks import called
from pinky.cli.gateway import call, converse
from pinky.cli.output import json_option, show, table, when
from pinky.client.person.vitals import vitals
from pinky.model.errors import PinkyError
from pinky.model.pins import LONGEST, check_pin

# So that a PIN given by mistake reaches `_refuse_arguments`, and is not repeated by click.
_STRAYS = {"allow_extra_args": True, "ignore_unknown_options": True}


@click.group()
def phones() -> None:
    """Add, set up, unlock and remove phones."""


for _command in (adding.add, adding.pair, adding.connect):
    phones.add_command(_command)


@phones.command("list")
@json_option
def list_phones(as_json: bool) -> None:
    """List the phones, absent and removed ones too."""
    found = call("phones.list")
    rows = [(it["id"], it["name"], _state(it), it["backend"], _options(it)) for it in found]
    reasons = [f"{it['name']}: {it['backend_reason']}" for it in found if it["backend_reason"]]
    show(as_json, found, [*table(rows, "There is no phone yet. Run `pinky phones add`."), *reasons])


def _state(device: dict[str, Any]) -> str:
    if device["removed"]:
        return "removed"
    return "absent" if device["absent"] and device["state"] == "offline" else str(device["state"])


def _options(device: dict[str, Any]) -> str:
    words = {
        "paired": "paired over Wi-Fi",
        "background": "background",
        "stay_awake": "stays awake",
        "shared": "shared",
        "has_pin": "PIN saved",
    }
    return " · ".join(word for key, word in words.items() if device.get(key))


@phones.command("show")
@click.argument("phone")
@json_option
def show_phone(phone: str, as_json: bool) -> None:
    """Show a phone's battery, connection, lock, app in front and agent."""

    async def talk(client: Any) -> Any:
        details = await client.call("phones.details", device=phone)
        found = called(phone, await client.call("phones.list"))
        return {**details, "task": found[0]["task"] if found else None}

    card = converse(talk)
    facts, app, task = vitals(card), card["app"], card["task"]
    if app and not app["home"]:
        facts["In front"] = f"{app['name']} ({app['id']})"
    facts["Held by"] = f"{task['agent']}, for “{task['task']}”" if task else "No agent"
    show(as_json, card, table(list(facts.items()), ""))


@phones.command()
@click.argument("phone")
@json_option
def disconnect(phone: str, as_json: bool) -> None:
    """Pause Pinky's connection to a phone."""
    line = f"Pinky leaves {phone} alone until you run `pinky phones connect`."
    show(as_json, call("phones.disconnect", device=phone), [line])


@phones.command()
@click.argument("phone")
@click.argument("name", required=False)
@json_option
def rename(phone: str, name: str | None, as_json: bool) -> None:
    """Name a phone. With no NAME it gets its own back."""
    line = f"{phone} is now called {name}." if name else f"{phone} has its own name again."
    show(as_json, call("phones.rename", device=phone, name=name or None), [line])


@phones.command("set")
@click.argument("phone")
@click.option("--background", type=bool, metavar="on|off", help="Give tasks their own display.")
@click.option(
    "--stay-awake", type=bool, metavar="on|off", help="Keep it awake and dark while it charges."
)
@click.option(
    "--shared", type=bool, metavar="on|off", help="Let agents go on once you put it down."
)
@json_option
def set_options(phone: str, as_json: bool, **given: bool | None) -> None:
    """Change a phone's options."""
    chosen = {name: on for name, on in given.items() if on is not None}
    if not chosen:
        raise click.UsageError("Give --background, --stay-awake or --shared.")

    async def talk(client: Any) -> Any:
        for found in called(phone, await client.call("phones.list")):
            if lacking := [each for each in found["lacks"] if chosen.get(each)]:
                raise PinkyError(f"{found['name']} cannot do --{lacking[0].replace('_', '-')}.")
        return await client.call("phones.set_options", device=phone, **chosen)

    answer = converse(talk)
    later = " Background mode changes with its next task." * ("background" in chosen)
    show(as_json, answer, [f"Changed {phone}.{later}"])


@phones.command()
@click.argument("phone")
@json_option
def remove(phone: str, as_json: bool) -> None:
    """End a phone's task, forget its options and ignore it."""
    line = f"Removed {phone}. Its history stays, and `pinky phones add PHONE` takes it back."
    show(as_json, call("phones.remove", device=phone), [line])


@phones.command(context_settings=_STRAYS)
@click.argument("phone")
@click.option("--forget", is_flag=True, help="Erase the saved PIN.")
@json_option
def pin(phone: str, forget: bool, as_json: bool) -> None:
    """Save a phone's PIN, from a prompt or standard input."""
    _refuse_arguments()
    if forget:
        show(as_json, call("phones.forget_pin", device=phone), [f"Forgot the PIN of {phone}."])
    else:
        answer = call("phones.save_pin", device=phone, pin=_read_pin(twice=True))
        show(as_json, answer, [f"Saved the PIN of {phone}. `pinky phones unlock` enters it."])


@phones.command(context_settings=_STRAYS)
@click.argument("phone")
@click.option("--ask", is_flag=True, help="Take a PIN from a prompt or standard input, unsaved.")
@json_option
def unlock(phone: str, ask: bool, as_json: bool) -> None:
    """Unlock a phone with its saved PIN."""
    _refuse_arguments()
    answer = call("phones.unlock", device=phone, pin=_read_pin(twice=False) if ask else None)
    show(as_json, answer, [f"{phone} is unlocked."])


def _refuse_arguments() -> None:
    if click.get_current_context().args:
        raise click.UsageError(
            "This takes one phone, and only the options in --help. A PIN is never an argument, "
            "where other programs could see it: type it at the prompt, or pipe it in."
        )


def _read_pin(*, twice: bool) -> str:
    if sys.stdin.isatty():
        given = click.prompt(
            "The phone's PIN", hide_input=True, confirmation_prompt=twice, err=True
        )
    elif not (given := sys.stdin.buffer.readline(2 * LONGEST).decode("latin-1").rstrip("\r\n")):
        raise PinkyError("No PIN came on standard input. Pipe it in, or run this in a terminal.")
    check_pin(given)
    return str(given)


@phones.command()
@click.option("--limit", type=click.IntRange(1, 1000), default=100, show_default=True)
@json_option
def log(limit: int, as_json: bool) -> None:
    """List what people did with phones, the newest first."""
    found = call("history.happenings", limit=limit)
    rows = [
        (
            when(each["at"]),
            each["device_name"],
            each["kind"].replace("_", " "),
            each["who"],
            each["detail"],
        )
        for each in found
    ]
    show(as_json, found, table(rows, "Nobody has done anything with a phone yet."))
