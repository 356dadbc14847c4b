"""What is known of the history as a whole."""

from collections.abc import Mapping, Sequence

from attrs import field, frozen

from pinky.client.person.desk import Desk, Values
from pinky.model.rpc import RpcError
from pinky_console.kit import foreign


@frozen(kw_only=True)
class Outline:
    gateways: Mapping[str, str] = field(factory=dict)  # Their names, by id.
    agents: Sequence[str] = ()
    encrypted: bool = False
    unindexed: int = field(default=0, eq=False)  # It changes with every task.

    def gateway_of(self, entry: Values) -> str:
        """Empty unless several share the history."""
        if len(self.gateways) < 2:
            return ""
        return f"{foreign(entry['gateway_name'] or entry['gateway'])} gateway"

    def origin(self, task: Values) -> str:
        parts = foreign(task["device_name"]), foreign(task["agent"]), self.gateway_of(task)
        return " · ".join(filter(None, parts))


async def fetch_outline(desk: Desk) -> Outline:
    """Empty if the gateway cannot tell. The call for the rows themselves says why."""
    try:
        said = await desk.call("history.outline")
    except RpcError:
        return Outline()
    return Outline(
        gateways={each["id"]: each["name"] or each["id"] for each in said["gateways"]},
        agents=said["agents"],
        encrypted=said["encrypted"],
        unindexed=said["unindexed"],
    )
