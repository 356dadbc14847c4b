from twisted.internet.task import Clock

from pinky.model.geometry import Scale
from pinky.model.phones import Snapshot
from pinky.screen import Refs, lay_out, parse_tree
from pinky.simulator import SimulatedPhone
from tests.simulator.user import User
from tests.support.trees import DINELY, button, group, scroller, snapshot, text


def screen(*views, **facts):
    return lay_out(snapshot(*views, **facts), Refs(), Scale())


def rows(*titles, action="Add", without=(), top=300):
    """Each has the same button, unless it is one of those `without`."""
    return [
        group(
            (0, y, 1080, y + 200),
            text(title, (40, y + 20, 700, y + 90), id="title"),
            text(f"${y / 100:.2f}", (40, y + 100, 300, y + 180), id="price"),
            *[button(action, (800, y + 50, 1040, y + 150), id="act")] * (title not in without),
            id="row",
        )
        for title, y in zip(titles, range(top, 2400, 200), strict=False)
    ]


def listed(*views):
    return screen(scroller((0, 200, 1080, 2400), *views))


class Diner(User):
    def __init__(self):
        super().__init__(SimulatedPhone(Clock()))
        self.phone.open(DINELY.id)
        self.app = self.phone.dinely

    @property
    def screen(self):
        tree = parse_tree(self.sh("uiautomator dump /dev/tty").stdout.encode())
        return lay_out(Snapshot(size=tree.size, app=DINELY, tree=tree), Refs(), Scale())

    def touch(self, found):
        self.input(f"tap {found.point.x} {found.point.y}")
