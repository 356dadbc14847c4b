"""Starting a gateway on this computer."""

from attrs import evolve

from pinky.client.person.local import Choices, LocalGateway, PortInUse
from pinky.model.errors import PinkyError
from pinky_console.console import Console
from pinky_console.kit import Button, Checkbox, Column, Label, Options, View, banner, toast

_PHONES = {
    False: ("My own phones", "Android or iPhone, by USB cable or Wi-Fi"),
    True: ("A simulated phone", "Try Pinky with made-up apps and no real money"),
}
_FREE_PORTS = "They change at each start, and so do the page's address and the URL for tokens."


def local_gateway(console: Console) -> LocalGateway:
    return LocalGateway(console.desk.reactor, console.desk.home)


class StartFields(Column):
    def __init__(self, console: Console) -> None:
        self.gateway = local_gateway(console)
        last = self.gateway.choices
        self._simulated = Options(_PHONES, last.simulated)
        self._free_ports = Checkbox("Use any free ports", last.free_ports)
        hint = Label(_FREE_PORTS, "small", "muted", padding=(32, 0, 0, 0))
        self._ports = Column(self._free_ports, hint, gap=0, shown=last.free_ports)
        super().__init__(self._simulated, self._ports)

    async def start(self) -> None:
        choices = Choices(simulated=self._simulated.value, free_ports=self._free_ports.value)
        try:
            if not await self.gateway.start(choices):
                toast(f"It is running already. If it does not answer, see {self.gateway.home.log}.")
        except PortInUse as error:
            self._ports.shown = True
            raise PinkyError(f"{error} Stop the program that has it, or use free ports.") from None


def trial_banner(console: Console) -> View | None:
    """The way out of the simulation, in which no real phone would ever show up."""
    gateway = local_gateway(console)

    async def leave() -> None:
        await gateway.stop()
        await gateway.start(evolve(gateway.choices, simulated=False))
        console.desk.start()
        console.go("add_phone")
        toast("The gateway now looks for real phones.")

    if not (gateway.choices.simulated and gateway.is_ours and gateway.pid):
        return None
    words = "This gateway has a simulated phone, and sees no real ones. Switching ends its tasks."
    return banner(words, "accent", Button("Use real phones", leave, small=True))
