"""`pinky history migrate`, which works on the data folder itself."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

import click

from pinky.cli.local_work import progress_bar, tidying_on_sigterm
from pinky.cli.output import json_option, show
from pinky.model.errors import PinkyError

if TYPE_CHECKING:
    from pinky.backup.moving import Moved


@click.command()
@click.argument("url", required=False)
@click.option(
    "--media-folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="The team's folder, to copy screenshots and video to. By default, the setting.",
)
@json_option
def migrate(url: str | None, media_folder: Path | None, as_json: bool) -> None:
    """Copy the SQLite history to Postgres and check the copy, while the gateway is stopped.

    URL is postgresql://user@host/database, by default the setting history_url. A password
    that it lacks comes from PGPASSWORD or ~/.pgpass, or is asked for.
    """
    from attrs import asdict

    from pinky.home import Home
    from pinky.settings import load_settings

    try:
        from pinky.backup.moving import move
    except ImportError:
        raise PinkyError("This needs the `postgres` extra: pip install 'pinky[postgres]'") from None
    home = Home.from_environment()
    settings = load_settings(home.settings, {})
    if not (url := url or settings.history_url):
        raise click.UsageError(f"Give the database's URL, or set history_url in {home.settings}.")
    load_settings(home.settings, {"history_url": url})
    old_media = settings.media_folder or home.media
    media = media_folder.expanduser().absolute() if media_folder else old_media
    stage = partial(progress_bar, hidden=False)
    with tidying_on_sigterm():
        try:
            moved = move(home, url, old_media, media, stage)
        except PinkyError as error:
            if "no password supplied" not in str(error) or not sys.stdin.isatty():
                raise
            password = quote(click.prompt("Postgres password", hide_input=True, err=True), safe="")
            whole = f"{url}{'&' if '?' in url else '?'}password={password}"
            moved = move(home, whole, old_media, media, stage)
    to_set = [
        *["history_url: that URL, with its password"] * (url != settings.history_url),
        *[f"media_folder: {media}"] * (media != old_media),
    ]
    lines = [
        *_summary(moved),
        *([f"Now set in {home.settings}:", *(f"  {each}" for each in to_set)] if to_set else []),
        f"Then start the gateway. {home.history} is as it was, until you delete it or wipe.",
    ]
    counts = {name: moved.rows[name] for name in ("tasks", "steps")}
    show(as_json, {**counts, **asdict(moved), "media_folder": str(media)}, lines)


def _summary(moved: "Moved") -> Iterator[str]:
    tasks, steps = moved.rows["tasks"], moved.rows["steps"]
    if moved.earlier:
        yield f"This history was moved earlier. Checked its files again: {moved.files:,}."
    else:
        yield f"Copied and checked. Tasks: {tasks:,}. Steps: {steps:,}. Files: {moved.files:,}."
    if moved.missing_files:
        yield (
            f"Files that were not found: {moved.missing_files:,}. If they are in another folder, "
            "name it in the setting media_folder and run this again."
        )
    if moved.damaged_files:
        yield f"Files that were damaged already, and went as they are: {moved.damaged_files:,}."
    if moved.encrypted:
        yield "It stays encrypted, with the same key, which the team's other gateways need too."
