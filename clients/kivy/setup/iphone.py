"""The ways to connect an iPhone."""

from collections.abc import Callable

from pinky.client.person.desk import Desk, State
from pinky.client.person.wireless import await_iphone
from pinky.model.phones import PhoneState
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Label,
    View,
    banner,
    copyable,
    emblem,
    foreign,
    list_row,
    one_line,
    rows,
    toast,
)
from pinky_console.setup.progress import (
    Attempt,
    Paired,
    Way,
    address_form,
    instructions,
    searching,
    waiting,
)

_INSTALL = "ios ui install wda --p12file=development.p12 --profile=development.mobileprovision"


def _image_button(desk: Desk) -> View:
    async def fetch_image() -> None:
        checks = await desk.call("phones.add", platform="ios")
        fixes = [f"{each['finding']} {each['fix']}" for each in checks if each["fix"]]
        toast(" ".join(fixes) or "No iPhone lacks the disk image now.")

    return Button("Get the disk image", fetch_image, icon="download")


def _address(desk: Desk) -> View:
    hint = "If a paired iPhone is not found, give the address under its Settings > Wi-Fi."
    return address_form(desk, "IP address", "192.168.1.20", hint, platform="ios")


def _cable(desk: Desk, paired: Paired) -> View:
    steps = (
        "Plug the iPhone into the machine that runs the gateway.",
        "Unlock it, tap Trust and enter its passcode.",
        "In Settings > Privacy & Security, turn on Developer Mode. The iPhone restarts.",
        "Unlock it, and let Pinky download Apple's developer disk image for it.",
        "Before iOS 27, install WebDriverAgent too.",
    )
    return Column(
        instructions(steps), _image_button(desk), waiting("Waiting for an iPhone…"), gap=14
    )


def _wifi(desk: Desk, paired: Paired) -> View:
    listing = Column()

    def row(device: str, name: str) -> View:
        async def allow() -> None:
            told = await desk.call("wireless.connect", address=device)
            toast(f"{foreign(name)} can now be reached over Wi-Fi. {told['note']}")

        button = Button("Turn on Wi-Fi", allow, small=True)
        return list_row(foreign(name), "Ready", button, leading=emblem("cellphone"))

    def follow() -> Callable[[], None]:
        shown: object = None

        def update(state: State) -> None:
            nonlocal shown
            if (ready := _ready_iphones(state)) != shown:
                shown = ready
                none: Child = waiting("Waiting for an iPhone that is ready…")
                listing.show(rows(row(*each) for each in ready) if ready else none)

        return desk.watch(update)

    steps = (
        "Set the iPhone up over its cable first.",
        "Put it on the gateway's network.",
        "Turn on Wi-Fi for it below, and unplug it.",
    )
    return Column(instructions(steps), listing, _address(desk), gap=14).while_mounted(follow)


def _no_cable(desk: Desk, paired: Paired) -> View:
    now = Column()

    def show(code: str) -> None:
        now.show(Label("Enter this code on the iPhone:", color="muted"), Label(code, "display"))

    async def offer() -> None:
        now.show(waiting("Waiting for the iPhone…"))
        await desk.call("wireless.offer", platform="ios")
        device = await await_iphone(desk.call, show)
        paired(device, searching(_address(desk), _image_button(desk)))

    def failed(problem: str) -> None:
        now.show(banner(one_line(problem)), Button("Try again", attempt.begin, icon="refresh"))

    attempt = Attempt(offer, failed)
    steps = (
        "The iPhone needs iOS 27, with Developer Mode on, and the gateway's network.",
        "On it, open Settings > Developer > Paired Macs.",
        "Under Other Devices, tap Pinky, then Pair. A code appears here.",
    )
    return Column(instructions(steps), now, gap=14).while_mounted(attempt.begin)


def _ready_iphones(state: State) -> list[tuple[str, str]]:
    return [
        (each["id"], each["name"])
        for each in state.phones
        if (each["platform"], each["state"]) == ("ios", PhoneState.READY)
    ]


def _runner(desk: Desk, paired: Paired) -> View:
    why = (
        "iOS before 27 needs this app of Appium's. On later ones it gives agents real elements "
        "instead of OCR. A free Apple Account's signature lasts 7 days, and a paid one's a year."
    )
    steps = (
        "On the iPhone, turn on Settings > Developer > Enable UI Automation.",
        "On any Mac, open WebDriverAgent.xcodeproj from github.com/appium/WebDriverAgent.",
        "Under Signing & Capabilities, give WebDriverAgentRunner your team and your own bundle id.",
        "Choose that scheme and your iPhone, then Product > Test. Stop the test once it runs.",
        "If iOS refuses it, trust your account in Settings > General > VPN & Device Management.",
    )
    return Column(
        Label(why, color="muted"),
        instructions(steps),
        Label("With no Mac, go-ios signs and installs it with your certificate and profile:"),
        copyable(_INSTALL),
        Label("Pinky notices the app within a minute.", color="muted"),
        gap=14,
    )


WAYS = (
    Way("USB cable", _cable),
    Way("Wi-Fi", _wifi),
    Way("No cable", _no_cable),
    Way("WebDriverAgent", _runner),
)
