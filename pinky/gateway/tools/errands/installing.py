"""Installing, uninstalling and stopping apps."""

from collections.abc import Collection, Sequence
from functools import partial

from attrs import evolve

from pinky.gateway.boundaries.files import Folder
from pinky.gateway.parts import Parts
from pinky.gateway.steps.sealing import sealed
from pinky.gateway.steps.step import Step
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Calling
from pinky.gateway.tools.launching import app_called
from pinky.model.errands import Errand, Purpose
from pinky.model.errors import Refusal, Status
from pinky.model.files import Build, Sealed, in_units
from pinky.model.phones import App
from pinky.model.results import Result
from pinky.model.verdicts import Barrier
from pinky.policy.catalog import SENSITIVE
from pinky.screen import quote

_PROTECTED = "Protected apps"
_INSTALLING = Errand(purpose=Purpose.INSTALL, action="Install an app")
_MOST_NAMED = 50
_NAMESAKE = "Another app on the phone has the same name."


async def app(calling: Calling) -> Result:
    given = calling.arguments
    action, paths, name = given["action"], given.get("paths"), given.get("app", "").strip()
    if action == "install":
        if not paths:
            raise invalid("install takes paths: an APK and its splits, an IPA, or a .app folder.")
        return await calling.run_errands(partial(_install, calling.parts, paths, name))
    if paths or not name:
        raise invalid(f"{action} takes app, a name or an id, and no paths.")
    script = _uninstall if action == "uninstall" else _stop
    return await calling.run_errands(partial(script, calling.parts, name))


async def _install(parts: Parts, paths: Sequence[str], name: str, step: Step) -> None:
    step.check_errand(_INSTALLING)  # An agent without the folder learns nothing of it.
    folder = parts.folders.of(step.lease.phone.id)
    async with sealed(step, folder, await _files_at(folder, paths)) as copies:
        build = await step.phone.packages.inspect(copies)
        if name and not build.app.goes_by(name):
            raise invalid(f"These files hold {_named(build.app)}. Leave app out to install that.")
        errand = await _installing(parts, step, build, copies)
        try:
            await step.run_errand(errand, lambda driver: driver.packages.install(build.app, copies))
        finally:
            step.lease.memory.apps = None
    step.conclude(f"Installed {_named(build.app)}, version {quote(build.version)}.")


async def _files_at(folder: Folder, paths: Sequence[str]) -> Collection[str]:
    """A folder stands for all that it holds."""
    present, files = sorted((await folder.listing()).sizes), []
    for given in paths:
        path = given.removeprefix(f"{folder.location}/")
        files += [it for it in present if it.startswith(f"{path.removesuffix('/')}/")] or [path]
    return dict.fromkeys(files)


async def _installing(parts: Parts, step: Step, build: Build, copies: Sequence[Sealed]) -> Errand:
    """The label is the agent's to choose, so it may shut an app out but never disguise one."""
    app, others = build.app, await step.apps()
    installed = next((each for each in others if each.id == app.id), None)
    installed = installed or await step.phone.packages.find(app.id)
    namesake = any(each.id != app.id and any(map(each.goes_by, app.names)) for each in others)
    await _check_unprotected(parts, step, app)
    step.check_errand(evolve(_INSTALLING, app=app))
    if known_as := installed or (App(id=app.id, name=app.id) if namesake else None):
        await _check_unprotected(parts, step, known_as)
        step.check_errand(evolve(_INSTALLING, app=known_as))
    lines = [
        f"App: {_named(app)}",
        f"Version: {quote(build.version)}",
        f"Signer (SHA-256): {build.signer}",
        *([f"It replaces the installed {quote(installed.name)}."] if installed else []),
        *[_NAMESAKE] * namesake,
        *step.phone.packages.cautions,
        *build.cautions,
        *(f"File: {quote(it.path)} · {in_units(it.version.size)}" for it in copies[:_MOST_NAMED]),
        *[f"And {len(copies) - _MOST_NAMED} more files."] * (len(copies) > _MOST_NAMED),
    ]
    if installed and installed.name not in app.names:
        app = evolve(app, alias=installed.name)  # A rule that asks about it still does.
    return evolve(
        _INSTALLING,
        action=f"{'Update' if installed else 'Install'} {app.id}",
        details="\n".join(lines),
        app=app,
        signer=build.signer,
    )


async def _uninstall(parts: Parts, name: str, step: Step) -> None:
    app = await _target(parts, step, name)
    lines = f"App: {_named(app)}", "Its data on the phone is deleted with it."
    errand = Errand(
        purpose=Purpose.UNINSTALL,
        action=f"Uninstall {app.name}",
        details="\n".join([*lines, *step.phone.packages.cautions]),
        app=app,
    )
    try:
        await step.run_errand(errand, lambda driver: driver.packages.uninstall(app))
    finally:
        step.lease.memory.apps = None
    step.conclude(f"Uninstalled {_named(app)}.")


async def _stop(parts: Parts, name: str, step: Step) -> None:
    app = await _target(parts, step, name)
    errand = Errand(purpose=Purpose.STOP_APP, action=f"Force-quit {app.name}", app=app)
    await step.run_errand(errand, lambda driver: driver.packages.stop(app))
    step.conclude(f"Stopped {_named(app)}. Observe before the next action.")


async def _target(parts: Parts, step: Step, name: str) -> App:
    try:
        app = await app_called(step, name)
    except Refusal as refusal:
        without_icon = refusal.status is Status.NOT_FOUND and await step.phone.packages.find(name)
        if not without_icon:
            raise
        app = without_icon
    await _check_unprotected(parts, step, app)
    return app


async def _check_unprotected(parts: Parts, step: Step, app: App) -> None:
    """Whatever the rules say: a person who lets agents into their bank has not allowed this."""
    packages = step.phone.packages
    if packages.is_pinky(app):
        kind = "Pinky's own"
    elif parts.rulebook.guard.categories_of(app) & SENSITIVE:
        kind = "a finance app or a password manager"
    elif await packages.is_system(app):
        kind = "a system app"
    else:
        return
    message = f"{quote(app.name)} is {kind}, which only the person may install, remove or stop."
    raise Barrier(Status.BLOCKED_BY_POLICY, message, _PROTECTED).refusal()


def _named(app: App) -> str:
    return f"{quote(app.name)} ({quote(app.id)[1:-1]})"
