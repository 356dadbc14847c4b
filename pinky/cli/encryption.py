"""`pinky history encrypt`, `decrypt` and `key`, which work on the data folder itself."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeVar

import click

from pinky.cli.gateway import run
from pinky.cli.local_work import gateway_flags, given
from pinky.cli.output import STANDARD, json_option, show
from pinky.model.errors import PinkyError

if TYPE_CHECKING:
    from pinky.service.encrypting import Encryption

T = TypeVar("T")
_Converted = tuple[list[dict[str, str]], int]  # What was out of reach, and how much was damaged.
_STEPS = 1000
_MOST_KEY_BYTES = 4096
_settings = gateway_flags("--history-url", "--media-folder", "--secrets-key-file")


@click.command()
@_settings
@json_option
def encrypt(as_json: bool, **flags: str | None) -> None:
    """Encrypt the history, while the gateway is stopped."""
    remains, _ = _convert(flags, encrypting=True)
    lines = [
        "The history is encrypted. Set `encrypt_history: on`, and start the gateway.",
        "Without its key it is lost. Keep a copy with `pinky history key export FILE`.",
        *(f"{each['what']} {each['fix']}" for each in remains),
    ]
    show(as_json, {"encrypted": True, "remains": remains}, lines)


@click.command()
@_settings
@json_option
def decrypt(as_json: bool, **flags: str | None) -> None:
    """Turn an encrypted history back into a plain one, while the gateway is stopped."""
    remains, damaged = _convert(flags, encrypting=False)
    lines = ["The history is decrypted. Turn encrypt_history off, or it is encrypted again."]
    if damaged:
        lines.append(f"Texts and files that were damaged, and stay as they were: {damaged}.")
    lines += (f"{each['what']} {each['fix']}" for each in remains)
    show(as_json, {"encrypted": False, "damaged": damaged, "remains": remains}, lines)


@click.group()
def key() -> None:
    """Copy the key of an encrypted history."""


@key.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@_settings
def export(file: Path, **flags: str | None) -> None:
    """Save a recovery copy of the key to FILE, or with - to standard output."""
    from pinky.home import Home, write_private

    if file.resolve().is_relative_to(Home.from_environment().path.resolve()) and file != STANDARD:
        raise PinkyError(f"{file} is in the data folder, beside what it opens. Name another.")
    if file.exists() and file != STANDARD:
        raise PinkyError(f"{file} is there already. Name another.")
    copy = _with_encryption(lambda encryption, _: encryption.export_key(), flags, alone=False)
    if file == STANDARD:
        click.echo(copy, nl=False)
    else:
        write_private(file, copy.encode())
        click.echo(f"Saved the key to {file}. Keep it away from this machine and its backups.")


@key.command("import")
@click.argument("file", type=click.File("rb"))
@_settings
def import_(file: IO[bytes], **flags: str | None) -> None:
    """Give this machine the key in FILE, or with - on standard input."""
    copy = file.read(_MOST_KEY_BYTES)
    _with_encryption(lambda encryption, _: encryption.import_key(copy), flags, alone=False)
    click.echo("This machine has the history's key.")


def _convert(flags: dict[str, str | None], *, encrypting: bool) -> _Converted:
    from attrs import asdict

    async def convert(encryption: "Encryption", gateway_id: str) -> _Converted:
        with click.progressbar(
            length=_STEPS,
            label="Encrypting" if encrypting else "Decrypting",
            file=sys.stderr,
            hidden=not sys.stderr.isatty(),
        ) as bar:
            work = encryption.encrypt if encrypting else encryption.decrypt
            left = await work(gateway_id, lambda share: bar.update(int(share * _STEPS) - bar.pos))
        return [asdict(each) for each in left], encryption.converter.damaged

    return _with_encryption(convert, flags, alone=True)


def _with_encryption(
    work: Callable[["Encryption", str], Awaitable[T]], flags: dict[str, str | None], *, alone: bool
) -> T:
    from pinky.home import Home
    from pinky.service.encrypting import on_its_own

    async def main(reactor: Any) -> T:
        async with on_its_own(reactor, Home.from_environment(), given(flags), alone=alone) as parts:
            return await work(*parts)

    return run(main)
