"""Which screens may be in a recording, in which nothing can be covered."""

import re
from collections.abc import Collection

from pinky.model.agents import Scope
from pinky.model.phones import App, Snapshot
from pinky.model.recordings import Reason
from pinky.model.sightings import Sighting
from pinky.model.tree import Role
from pinky.policy.guard import Guard
from pinky.policy.redaction import shows_pinky
from pinky.policy.redaction.filled import Filled
from pinky.policy.redaction.other_apps import pieces_on
from pinky.policy.redaction.pieces import Form

_BROWSER = re.compile(
    r"browser|safari|chrom|firefox|mozilla|emmx|msedge|brave|opera\b|duckduckgo|vivaldi|webapp",
    re.IGNORECASE,
)


def objection(
    sighting: Sighting, guard: Guard, scope: Scope, filled: Filled, own_addresses: Collection[str]
) -> Reason | None:
    snapshot = sighting.snapshot
    if snapshot.locked:
        return Reason.LOCKED
    if shows_blocked_app(sighting, guard, scope):
        return Reason.BLOCKED_APP
    if snapshot.tree is None or snapshot.app is None:
        return Reason.UNKNOWN if sighting.whole else None
    # Whichever they are: a hidden one is a swipe away, and nothing tells what a picture holds.
    if any(piece.form is Form.CARD for piece in pieces_on(snapshot)):
        return Reason.RECENT_APPS
    if shows_pinky(snapshot.tree, own_addresses):
        return Reason.OWN_PAGE
    if any(node.text and filled.conceal(node.text) != node.text for node in snapshot.tree.nodes):
        return Reason.CREDENTIAL
    # Only its elements say which page a browser is on.
    unread = (*sighting.beside, *[snapshot.app] * snapshot.pixels_only)
    return Reason.UNKNOWN if sighting.unexplained or any(map(_is_browser, unread)) else None


def shows_blocked_app(sighting: Sighting, guard: Guard, scope: Scope) -> bool:
    """A phone's maker draws overlays that no agent's scope would list."""
    apps = filter(None, (sighting.snapshot.app, *sighting.beside))
    return any(guard.app_barrier(app, scope) for app in apps) or any(
        guard.app_barrier(app, Scope()) for app in sighting.overlays
    )


def shows_web_page(snapshot: Snapshot) -> bool:
    return _is_browser(snapshot.app) or any(node.role is Role.WEB for node in snapshot.nodes)


def _is_browser(app: App | None) -> bool:
    return bool(app and _BROWSER.search(app.id))
