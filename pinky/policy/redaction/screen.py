"""Takes secrets out of a screen before anything is made from it."""

from collections.abc import Callable

from attrs import evolve, field, frozen

from pinky.model.geometry import Rect
from pinky.model.phones import Snapshot
from pinky.policy.detect import credential_fields


@frozen
class Redacted:
    snapshot: Snapshot
    covers: tuple[Rect, ...]  # What a screenshot must not show.
    hidden: tuple[Rect, ...] = ()  # Other apps' notifications, cards and widgets.
    _secrets: tuple[str, ...] = field(default=(), repr=False)

    def conceal(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "•")
        return text


def shows_other_apps(snapshot: Snapshot) -> bool:
    nodes = snapshot.tree.nodes if snapshot.tree else ()
    at_home = snapshot.app is not None and snapshot.app.home
    return at_home or any(node.package == "com.android.systemui" for node in nodes)


def redact(
    snapshot: Snapshot,
    *,
    may_show: Callable[[str], bool] = lambda name: True,
    mask_codes: bool = True,
) -> Redacted:
    if snapshot.tree is None:
        return Redacted(snapshot, (Rect.of(snapshot.size),))
    nodes = list(snapshot.tree.nodes)
    covers = []
    secrets = []
    for index in sorted(credential_fields(snapshot.tree)):
        box = nodes[index]
        covers.append(box.bounds)
        secrets += [box.text] if box.text else []
        # Code fields often draw each digit in a child of its own.
        for child in nodes[index + 1 : box.end]:
            if any(map(str.isdigit, child.text + child.description)):
                nodes[child.index] = evolve(child, text="", description="")
        nodes[index] = evolve(box, text="•" if box.text else "", password=True)
        if box.focused and snapshot.keyboard_area:  # Its suggestions may hold the code.
            covers.append(snapshot.keyboard_area)
    if not covers:
        return Redacted(snapshot, ())
    shown = evolve(snapshot, tree=evolve(snapshot.tree, nodes=tuple(nodes)))
    return Redacted(shown, tuple(covers), (), tuple(secrets))
