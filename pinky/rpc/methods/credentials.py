"""Methods for saved credentials. None gives a secret back."""

from typing import Any

from attrs import asdict

from pinky.gateway.rules.credentials import SavedCredential, check_secret
from pinky.model.errors import PinkyError
from pinky.model.phones import App
from pinky.rpc.backend import Backend, Caller


async def saved(backend: Backend, caller: Caller) -> Any:
    return [asdict(each) for each in await backend.control.credentials.all()]


async def add(
    backend: Backend, caller: Caller, name: str, app: str, secret: str, web: bool = False
) -> Any:
    check_secret(secret)
    if secret.casefold() in name.casefold():
        raise PinkyError("Agents see a credential's name, so it must not hold the secret.")
    found = await _installed(backend, app.strip())
    credential = SavedCredential(name=name.strip(), app_id=found.id, app_name=found.name, web=web)
    await backend.control.credentials.save(credential, secret)
    return asdict(credential)


async def remove(backend: Backend, caller: Caller, name: str, app: str | None = None) -> Any:
    return asdict(await backend.control.credentials.remove(name, app))


async def _installed(backend: Backend, wanted: str) -> App:
    """An id outranks a name, since any app can take another's name."""
    apps = {each.id: each for each in await backend.control.installed_apps()}
    found = [apps[wanted]] if wanted in apps else [it for it in apps.values() if it.goes_by(wanted)]
    if not found:
        raise PinkyError(
            f"No attached phone has an app {wanted!r}. `pinky apps show` lists their apps."
        )
    if len(found) > 1:
        ids = ", ".join(each.id for each in found)
        raise PinkyError(f"Several apps are called {wanted!r}. Give one of these ids: {ids}.")
    return found[0]
