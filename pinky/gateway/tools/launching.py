"""Opening an app, perhaps in another language."""

from pinky.gateway.steps.step import Script, Step
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Arguments
from pinky.gateway.tools.errands.device import UNTIL_THE_END
from pinky.gateway.tools.locales import Tag, tag_of
from pinky.model.device import AppLocale, Flips
from pinky.model.errands import Errand, Purpose
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Launch
from pinky.model.phones import App
from pinky.screen import quote


def launch(arguments: Arguments) -> Script:
    tag = tag_of(arguments.get("language", ""), arguments.get("region", ""))

    async def script(step: Step) -> None:
        app = await app_called(step, arguments["app"])
        if tag != Tag():
            await _set_locale(step, app, tag)
        await step.perform(Launch(app))

    return script


async def _set_locale(step: Step, app: App, tag: Tag) -> None:
    step.check_errand(Errand(purpose=Purpose.SETTINGS, action="Set the app's language", app=app))
    await step.check_rules(Launch(app))
    switches = step.phone.switches
    current = await switches.locale(app)
    wanted = tag if tag.language else tag.in_language_of(current)
    # Else an agent could hide Pay from the rules by having the app say it in Zulu.
    if not wanted.is_understood and not (await step.phone.logs.build(app)).debuggable:
        raise Refusal(
            Status.UNSUPPORTED,
            f"Pinky cannot tell a payment or a message in {wanted}, so only a development build "
            "can be opened in it. Choose another language.",
        )
    flips = Flips(locale=AppLocale(app, str(wanted)))
    errand = Errand(
        purpose=Purpose.SETTINGS,
        action=f"Set the app's language to {wanted}",
        details=f"This may restart the app. {UNTIL_THE_END}",
        app=app,
    )
    await step.run_errand(errand, lambda driver: driver.switches.set(flips))


async def app_called(step: Step, name_or_id: str) -> App:
    wanted = name_or_id.strip()
    found = [app for app in await step.apps() if app.goes_by(wanted)]
    if not found:
        raise Refusal(
            Status.NOT_FOUND,
            f"No app is called {quote(wanted)}. phone_apps lists their names and ids.",
        )
    if len(found) > 1:
        ids = ", ".join(quote(app.id) for app in found)
        raise invalid(f"Several apps are called {quote(wanted)}. Give one of these ids: {ids}.")
    return found[0]
