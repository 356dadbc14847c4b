"""The doctor's checks, run on request."""

from functools import partial

from pinky.model.checks import Health
from pinky.model.figures import counted
from pinky_console.home.sight import reveal
from pinky_console.kit import Button, Column, View, section, toast
from pinky_console.settings.remote import Remote
from pinky_console.setup.checks import findings


def doctor(remote: Remote, about: str, method: str, **params: object) -> View:
    """Never by itself, since the checks try things out."""
    results = Column(shown=False)

    async def examine(fix: bool) -> None:
        checks = await remote.change(method, fix=fix, **params)
        faults = sum(each["health"] in (Health.LIMITED, Health.BROKEN) for each in checks)
        results.show(findings(checks))
        results.shown, mend.shown = True, bool(faults)
        if whole.mounted:
            reveal(whole)
        if fix:  # Otherwise a try that changed nothing would look like a dead button.
            left = f"Pinky could not fix {counted(faults, 'thing')}. The list says what to do."
            toast(left if faults else "Nothing is left to fix.")

    mend = Button("Try to fix", partial(examine, True), small=True, shown=False)
    start = Button("Run checks", partial(examine, False), icon="stethoscope", small=True)
    whole = section("Checks", results, about=about, actions=[mend, start])
    return whole
