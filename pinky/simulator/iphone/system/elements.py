"""The screen as XCTest sees it: one tree for each app, in points."""

from collections.abc import Iterator

from attrs import evolve, frozen

from pinky.model.geometry import Point, Rect
from pinky.simulator.iphone.system.bundles import SPRINGBOARD
from pinky.simulator.iphone.system.chrome import XCUI
from pinky.simulator.iphone.system.geometry import to_points
from pinky.simulator.iphone.system.screen import IosScreen
from pinky.simulator.ui.layout import Placed
from pinky.simulator.ui.views import View

TEXT_FIELDS = ("TextField", "SecureTextField")
_BY_ID = {"toolbar": "NavigationBar", "bottom_navigation": "TabBar"}
_BY_CLASS = {
    "TextView": "StaticText",
    "ImageView": "Image",
    "Switch": "Switch",
    "WebView": "WebView",
    "ScrollView": "ScrollView",
    "RecyclerView": "Table",
    "ListView": "CollectionView",
}
_TRAITS = {
    "Button": "Button",
    "Icon": "LaunchIcon",
    "Image": "Image",
    "Key": "PlaysSound, KeyboardKey",
    "StaticText": "StaticText",
    "Switch": "ToggleButton, Button",
}


@frozen(kw_only=True)
class Element:
    type: str
    frame: Rect
    identifier: str = ""
    label: str = ""
    value: str = ""
    placeholder: str = ""
    traits: str = ""
    enabled: bool = True
    selected: bool = False
    visible: bool = True
    placed: Placed | None = None
    children: tuple["Element", ...] = ()

    @property
    def name(self) -> str:
        return self.identifier or self.label

    @property
    def accessible(self) -> bool:
        return self.type in (*_TRAITS, *TEXT_FIELDS, "MenuItem")

    @property
    def has_keyboard_focus(self) -> bool:
        return self.type in TEXT_FIELDS and self.placed is not None and self.placed.focused

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def all(self, type: str) -> list["Element"]:
        return [element for element in self.walk() if element.type == type]


def application(screen: IosScreen, bundle_id: str) -> Element:
    """The status bar and banners are SpringBoard's, so an app's tree does not show them."""
    whole, windows = _in_points(Rect.of(screen.size)), []
    if screen.focused_package == bundle_id:
        if covered := screen.covered_window():
            windows.append(_hidden(_element(covered), whole))
        windows.append(_element(screen.active_window()))
        if keyboard := screen.keyboard_window():
            keys = _element(keyboard, keyboard=True)
            windows = [*(_hidden(window, keys.frame) for window in windows), keys]
        if menu := screen.text_menu_window():
            items = (evolve(item, type="MenuItem") for item in _element(menu).children)
            windows.append(evolve(_element(menu), type="Menu", children=tuple(items)))
    if bundle_id == SPRINGBOARD:
        windows += map(_element, filter(None, (screen.banner_window(), screen.status_bar_window())))
    return Element(
        type="Application",
        label=" " if bundle_id == SPRINGBOARD else screen.apps[bundle_id].name,
        frame=whole,
        children=tuple(Element(type="Window", frame=whole, children=(each,)) for each in windows),
    )


def _element(placed: Placed, within: Element | None = None, keyboard: bool = False) -> Element:
    view, type = placed.view, _type(placed.view, within)
    traits = [_TRAITS.get(type), view.selected and "Selected", not view.enabled and "NotEnabled"]
    if keyboard and type == "Button":
        traits.insert(0, _TRAITS["Key"])
    label = view.description or ("" if view.field else view.text)
    if type == "Button":
        label = view.label
    elif type == "Switch" and not label and within:
        label = within.label
    element = Element(
        type=type,
        frame=_in_points(placed.bounds),
        identifier=view.id.removeprefix("android:id/"),
        label=label,
        value=_value(view, type),
        placeholder=view.hint,
        traits=", ".join(trait for trait in traits if isinstance(trait, str)),
        enabled=view.enabled,
        selected=view.selected,
        visible=not placed.visible.empty,  # Rows just out of sight are in the tree.
        placed=placed,
    )
    if type == "Button" and view.description:
        return element
    inner = (_element(child, element, keyboard) for child in placed.children if child.view.kind)
    return evolve(element, children=tuple(inner))


def _type(view: View, within: Element | None) -> str:
    if view.kind.startswith(XCUI):
        return view.kind.removeprefix(XCUI)
    if view.field:
        return "SecureTextField" if view.field.password else "TextField"
    if view.checked is not None:
        return "Switch"
    if view.on_tap:
        return "Cell" if view.children and within and within.type == "Table" else "Button"
    return _BY_ID.get(view.id) or _BY_CLASS.get(view.kind.rpartition(".")[2], "Other")


def _value(view: View, type: str) -> str:
    if view.field:
        return view.field.shown or view.hint
    if view.checked is not None:
        return str(int(view.checked))
    if type == "Button":
        return "1" if view.selected else ""
    return view.text if type == "StaticText" else view.value


def _hidden(element: Element, cover: Rect) -> Element:
    visible = element.visible and element.frame.intersection(cover) != element.frame
    children = tuple(_hidden(child, cover) for child in element.children)
    return evolve(element, children=children, visible=visible)


def _in_points(box: Rect) -> Rect:
    start, end = to_points(Point(box.left, box.top)), to_points(Point(box.right, box.bottom))
    return Rect(start.x, start.y, end.x, end.y)
