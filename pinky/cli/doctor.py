"""`pinky doctor`: what is missing is a finding, never a crash."""

from typing import Any

import click

from pinky.cli.checks import PLUG_IN, Report, called
from pinky.cli.gateway import passphrase, print_notices, run
from pinky.cli.output import json_option
from pinky.model.checks import Health
from pinky.model.errors import PinkyError


@click.command()
@click.option("--fix", is_flag=True, help="Fetch what is missing, and restart what is stuck.")
@click.option("--phone", help="Examine this phone and no other.")
@json_option
def doctor(fix: bool, phone: str | None, as_json: bool) -> None:
    """Try everything that Pinky needs, and say how to fix it."""
    from pinky.client.person.rpc import Unreachable, locate
    from pinky.home import Home

    report = Report(as_json)
    try:
        url, profile = locate(Home.from_environment())
    except Unreachable as error:
        _no_gateway(report, error)
    except (PinkyError, OSError) as error:
        report.add("data_folder", Health.BROKEN, "It is not set up.", str(error))
    else:
        proof: str | PinkyError
        try:
            proof = passphrase()
        except PinkyError as error:
            proof = error

        async def work(reactor: Any) -> None:
            if client := await _enter(reactor, url, profile, proof, report):
                try:
                    await _examine(client, report, phone, fix)
                finally:
                    client.close()

        run(work)
    report.finish()


def _no_gateway(report: Report, error: PinkyError) -> None:
    report.add("gateway", Health.BROKEN, "It cannot be reached.", str(error))


async def _enter(
    reactor: Any, url: str, profile: Any, proof: str | PinkyError, report: Report
) -> Any:
    """An unlocked client, or None once the report says why not."""
    from pinky.client.person.rpc import RpcClient

    try:
        client = await RpcClient.connect(reactor, url, profile)
    except PinkyError as error:
        _no_gateway(report, error)
        return None
    report.add("gateway", Health.OK, f"It answers at {url}.")
    try:
        if isinstance(proof, PinkyError):
            raise proof
        await client.call("session.unlock", passphrase=proof)
    except PinkyError as error:
        report.add("passphrase", Health.BROKEN, "Nothing more can be tried without it.", str(error))
        client.close()
        return None
    return client


async def _examine(client: Any, report: Report, phone: str | None, fix: bool) -> None:
    try:
        report.extend(await client.call("doctor.gateway", fix=fix))
        status = await client.call("status.get")
    except PinkyError as error:
        report.add("examination", Health.BROKEN, "The gateway did not finish it.", str(error))
        return
    for problem in status["problems"]:
        if not report.mentions(problem):
            report.add("problem", Health.BROKEN, "The gateway reports a problem.", problem)
    devices = status["devices"] if phone is None else called(phone, status["devices"])
    if phone is not None and not devices:
        finding = f"No attached phone is called {phone}."
        report.add("phones", Health.BROKEN, finding, "`pinky phones list` shows them all.")
    elif not devices:
        report.add("phones", Health.BROKEN, "None is attached.", PLUG_IN)
    for device in devices:
        await report.examine(client, device, fix=fix)
    print_notices(status)
