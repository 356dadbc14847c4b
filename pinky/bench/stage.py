"""The phone that tasks run on, and the harness's connection to its gateway."""

import hashlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Protocol

from attrs import define

from pinky.bench.records import Records
from pinky.bench.values import Interrupted, Outcome, Spoiled, Task
from pinky.client.person.rpc import RpcClient
from pinky.model.errors import PinkyError
from pinky.model.rpc import RpcError
from pinky.profile import Profile

Json = dict[str, Any]


class Phones(Protocol):
    id: str  # Blank where each task gets another phone.
    platform: str
    simulated: bool  # By the harness itself, so that no answer to a card can cost anything.

    async def provide(self, client: RpcClient, task: Task) -> str:
        """The id of a ready phone, as good as new if it is simulated."""

    def records(self) -> Records:
        """What that phone's apps keep, as far as it can be read without the screen."""


@define
class OwnPhone:
    """A phone of the user's gateway."""

    id: str
    platform: str
    simulated: bool = False

    @classmethod
    async def called(cls, client: RpcClient, name: str) -> "OwnPhone":
        devices = (await client.call("status.get"))["devices"]
        found = [it for it in devices if name.casefold() == it["id"].casefold()] or [
            it for it in devices if name.casefold() == it["name"].casefold()
        ]
        if len(found) != 1:
            known = ", ".join(f"{it['name']} ({it['id']})" for it in devices) or "none"
            problem = "Several phones are" if found else "No phone is"
            raise PinkyError(f"{problem} called {name!r}. The gateway has: {known}.")
        if found[0]["background"]:
            raise PinkyError(
                f"{found[0]['name']} runs tasks in the background, where no check could see "
                "what they did. Turn that off for the run."
            )
        return cls(found[0]["id"], found[0]["platform"])

    async def provide(self, client: RpcClient, task: Task) -> str:
        phone = await status_of(client, self.id)
        if why := trouble_with(phone):
            raise Spoiled(Outcome.DEVICE, why)
        if phone["task"] or phone["handed_over"] or phone["paused"]:
            raise Spoiled(Outcome.DEVICE, "The phone is paused, or somebody else has it.")
        return self.id

    def records(self) -> Records:
        return {}


async def status_of(client: RpcClient, device: str) -> Json:
    return phone_in(await client.call("status.get"), device)


def phone_in(status: Json, device: str) -> Json:
    return next((each for each in status["devices"] if each["id"] == device), {})


def trouble_with(phone: Json) -> str:
    if not phone:
        return "The phone is gone."
    state = phone["state"].replace("needs_setup", "not set up")
    return "" if state == "ready" else f"The phone is {state}. {phone['advice']}".strip()


@define
class Stage:
    client: RpcClient  # Unlocked, and an owner's.
    url: str
    profile: Profile
    phones: Phones
    say: Callable[[str], None] = lambda _: None
    interrupted: Callable[[], bool] = lambda: False
    hear: Callable[[str, Any], None] = lambda *_: None  # Whoever minds the phone just now.

    def __attrs_post_init__(self) -> None:
        self.client.listen(lambda event, params: self.hear(event, params))

    @property
    def reactor(self) -> Any:
        return self.client.reactor

    def check_wanted(self) -> None:
        if self.interrupted():
            raise Interrupted("The run was interrupted.")

    @asynccontextmanager
    async def agent(self, name: str, device: str, scope: str) -> AsyncIterator[str]:
        """Its token. Removing the agent also ends its task."""
        with suppress(RpcError):  # A run that was killed leaves it behind.
            await self.client.call("agents.remove", agent=name)
        added = await self.client.call("agents.add", name=name, scope=scope, phones=[device])
        try:
            yield added["token"]
        finally:
            await self.client.call("agents.remove", agent=added["id"])


def name_for(role: str, device: str) -> str:
    """The same in every run on that phone, so that each clears away what the last has left."""
    return f"Bench {role} {hashlib.sha256(device.encode()).hexdigest()[:6]}"
