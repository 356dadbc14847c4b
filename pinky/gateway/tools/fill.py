"""Filling in a saved credential. One card covers the focusing, the clearing and the typing."""

from collections.abc import Sequence

from attrs import evolve

from pinky.gateway.looking.views import View
from pinky.gateway.rules.credentials import Credentials, SavedCredential
from pinky.gateway.steps.step import Script, Step
from pinky.gateway.tools import aiming
from pinky.gateway.tools.aiming import focused_input
from pinky.gateway.tools.calling import Calling
from pinky.model.errands import Errand, Purpose
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Clear, Tap, Type
from pinky.model.results import Result
from pinky.model.tree import Node, Role
from pinky.model.verdicts import Barrier
from pinky.policy.detect import credential_fields
from pinky.screen import quote

_HAND_OFF = "Call phone_handoff to have the person do it."
_NO_CREDENTIAL_FIELD = Barrier(
    Status.BLOCKED_BY_POLICY,
    "A credential goes only into its app's field for a password, code or card number. "
    "Use phone_type for any other.",
    Purpose.FILL.value,
)
_WEB_PAGE = Barrier(
    Status.BLOCKED_BY_POLICY,
    f"That field is in a web page, which may be any site's. {_HAND_OFF}",
    Purpose.FILL.value,
)
_UNSEEN = "The agent does not get to see it, and nothing is submitted."
_ANY_SITE = (
    "This field is in a web page, and Pinky cannot tell which site's. That site gets the secret: "
    "deny unless you are sure of the address."
)
# Refusals in the gateway's own words. A driver's may speak of the text.
_GATEWAYS_OWN = (
    Status.STALE,
    Status.NOT_FOUND,
    Status.STOPPED,
    Status.PAUSED,
    Status.USER_TOOK_OVER,
    Status.BLOCKED_BY_POLICY,
    Status.SCOPE_DENIED,
    Status.APPROVAL_DENIED,
)


async def fill(calling: Calling) -> Result:
    name = calling.arguments.get("name", "").strip()
    result = await calling.act(
        filling(calling.parts.credentials, name, calling.arguments.get("ref"))
    )
    if name and result.status is Status.SETTLED:
        return evolve(result, detail=f"{result.detail}\nfilled: {quote(name)}, and not submitted")
    return result


def filling(credentials: Credentials, name: str, ref: int | None) -> Script:
    async def script(step: Step) -> None:
        view = await step.look()
        view.open_screen()
        app = view.snapshot.app
        assert app
        saved = await credentials.for_app(app.id)
        if not name:
            step.conclude(_listing(app.name, saved))
        elif credential := next((each for each in saved if each.goes_by(name)), None):
            await _fill(step, credentials, credential, ref)
        else:
            listing = _listing(app.name, saved)
            raise Refusal(Status.NOT_FOUND, f"This app has no credential {quote(name)}. {listing}")

    return script


def _listing(app: str, saved: Sequence[SavedCredential]) -> str:
    if not saved:
        return f"Nothing is saved for {quote(app)}. {_HAND_OFF}"
    return f"Saved for {quote(app)}: {', '.join(quote(each.name) for each in saved)}"


async def _fill(
    step: Step, credentials: Credentials, credential: SavedCredential, ref: int | None
) -> None:
    view = await step.look()
    target = aiming.element(step, view, ref) if ref else None
    field = _nodes(view)[target.node] if target else focused_input(view)
    if field is None:
        message = "No input has the focus, so nothing was filled. Give the ref of an input."
        raise step.with_screen(Status.NOT_FOUND, message, view)
    if barrier := _barrier(view, field, credential):
        raise barrier.refusal()
    web = _in_web_page(view, field)
    errand = Errand(
        purpose=Purpose.FILL,
        action=f"Fill in “{credential.name}”" + " on a web page" * web,
        details=f"{_ANY_SITE} {_UNSEEN}" if web else _UNSEEN,
        app=view.snapshot.app,
    )
    passed_over = focused_input(view) if focused_input(view) != field else None

    async def focused() -> Node:
        """The field that the person was shown. The keyboard may have moved it."""
        view = await step.look()
        now = focused_input(view)
        if (
            now is None
            or now == passed_over
            or _barrier(view, now, credential)
            or (now.identifier, _in_web_page(view, now)) != (field.identifier, web)
            or (now.hint and field.hint and now.hint != field.hint)
        ):
            message = "The field does not have the focus, so nothing was filled."
            raise step.with_screen(Status.NOT_FOUND, message, view)
        return now

    # Either input comes before the secret is read, so that only an Allow opens the vault.
    tapped = target is not None and not field.focused
    if target and tapped:
        await step.perform(Tap(target.point), errand)
    held = (await focused()).text
    if held or not tapped:
        await step.perform(Clear(max(1, len(held))), errand)
    secret = await credentials.secret(credential)
    if secret is None:
        raise Refusal(Status.NOT_FOUND, f"That credential is no longer saved. {_HAND_OFF}")
    await focused()
    await _type(step, secret, errand)


async def _type(step: Step, secret: str, errand: Errand) -> None:
    step.lease.filled.add(secret)  # First, since input that is cut off may have landed.
    try:
        await step.perform(Type(secret, secret=True), errand)
    except Refusal as refusal:
        if refusal.status in _GATEWAYS_OWN:
            raise
        became = "may not have been" if refusal.status is Status.UNCERTAIN else "was not"
        raise Refusal(refusal.status, f"The credential {became} filled in. {_HAND_OFF}") from None


def _barrier(view: View, field: Node, credential: SavedCredential) -> Barrier | None:
    assert view.snapshot.tree
    # Another app's window may lie over the one in front.
    own = view.app_id == credential.app_id and field.package in ("", credential.app_id)
    if not own or field.index not in credential_fields(view.snapshot.tree, view.snapshot.size):
        return _NO_CREDENTIAL_FIELD
    return _WEB_PAGE if _in_web_page(view, field) and not credential.web else None


def _in_web_page(view: View, field: Node) -> bool:
    return any(it.role is Role.WEB and it.index < field.index < it.end for it in _nodes(view))


def _nodes(view: View) -> Sequence[Node]:
    view.open_screen()
    assert view.snapshot.tree
    return view.snapshot.tree.nodes
