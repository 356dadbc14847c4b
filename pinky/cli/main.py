"""The `pinky` command's tree."""

import atexit
import gc
import sys
from io import TextIOWrapper
from typing import Any

import click

from pinky import __version__
from pinky.cli import (
    agents,
    approvals,
    apps,
    attach,
    backup,
    bench,
    console,
    credentials,
    demo,
    doctor,
    encryption,
    explain,
    flows,
    history,
    migrating,
    mirror,
    notify,
    people,
    phone,
    phones,
    replaying,
    roster,
    rules,
    searching,
    setup,
    shim,
)
from pinky.cli.output import plain
from pinky.model.errors import PinkyError


class _Pinky(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (PinkyError, OSError) as error:
            raise click.ClickException(plain(error)) from None


@click.group(cls=_Pinky, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="pinky")
def main() -> None:
    """Set up and steer the gateway that `twistd pinky` runs.

    PINKY_HOME names the data folder. A command that needs your passphrase
    asks for it, or reads PINKY_PASSPHRASE.
    """
    # Most of a command's time goes into importing, which makes many objects and little garbage.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):  # Screens hold any script, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8")


for _command in (
    setup.init,
    setup.invite,
    setup.enrol,
    setup.recover,
    people.people,
    people.clients,
    people.change_passphrase,
    demo.demo,
    console.console,
    phones.status,
    doctor.doctor,
    roster.phones,
    mirror.mirror,
    phones.pause,
    phones.take_over,
    phones.resume,
    phones.stop,
    phones.stop_all,
    phones.mode,
    phones.task_apps,
    rules.rules,
    apps.apps,
    agents.agent,
    attach.setup,
    shim.mcp,
    phone.phone,
    credentials.credentials,
    approvals.approvals,
    notify.notify,
    history.history,
    flows.flow,
    bench.bench,
    backup.backup,
    backup.restore,
    explain.explain,
):
    main.add_command(_command)
flows.flow.add_command(replaying.run)
for _command in (
    searching.search,
    encryption.encrypt,
    encryption.decrypt,
    encryption.key,
    migrating.migrate,
):
    history.history.add_command(_command)
