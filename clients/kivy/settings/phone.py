"""All that can be set for one phone."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pinky.client.person.desk import Values
from pinky.model.phones import Feature
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Dialog,
    IconButton,
    Label,
    Row,
    TextField,
    View,
    banner,
    chip,
    empty_state,
    foreign,
    labelled,
    list_row,
    rows,
    section,
    toast,
)
from pinky_console.settings import loosening, wording
from pinky_console.settings.asking import about, agreed, confirm
from pinky_console.settings.checks import doctor
from pinky_console.settings.controls import switch_row
from pinky_console.settings.fields import AppField
from pinky_console.settings.phones import standing
from pinky_console.settings.policy import graded, needs_rules_file
from pinky_console.settings.remote import Feed, Remote


def details(remote: Remote, device: str) -> Child:
    return Feed(remote, "phones.list", lambda feed: _Page(feed, device).view())


class _Page:
    def __init__(self, feed: Feed, device: str) -> None:
        self._feed, self._remote, self._device = feed, feed.remote, device
        self._back = partial(self._remote.console.go, "settings", section="phones")

    def view(self) -> View:
        def build(attached: bool | None) -> Child:
            if attached is None:
                back = Button("All phones", self._back)
                return empty_state("cellphone_off", "This phone has been removed", "", back)
            checks = "Tries out what Pinky needs of this phone."
            return Column(
                self._feed.part(self._summary, self._head),
                attached and self._access(),
                section("While agents work", self._options(attached)),
                attached and doctor(self._remote, checks, "doctor.phone", device=self._device),
                section("Connection", self._connection()),
                gap=24,
            )

        return self._feed.part(lambda _: not it["absent"] if (it := self._phone) else None, build)

    @property
    def _phone(self) -> Values:
        """Empty once it is removed."""
        kept = (it for it in self._feed.value if it["id"] == self._device and not it["removed"])
        return next(kept, {})

    def _reads(self, key: str, otherwise: object = False) -> Callable[[object], Any]:
        return lambda _: self._phone.get(key, otherwise)

    async def _call(self, method: str, **params: object) -> None:
        await self._remote.change(method, device=self._device, **params)

    def _summary(self, _: object) -> Any:
        it = self._phone
        keys = ("name", "own_name", "advice", "fallbacks", "state")
        return it and (*map(it.get, keys), standing(self._remote.desk.state, it))

    def _head(self, summary: Any) -> Child:
        if not summary:
            return None
        name, own_name, advice, fallbacks, state, badge = summary
        known_as = dict.fromkeys(each for each in (own_name, self._device) if each and each != name)
        words = Column(
            Label(foreign(name), "heading", lines=2),
            Label(" · ".join(map(foreign, known_as)), "small", "muted", lines=1),
            gap=0,
            grow=1,
        )
        back = IconButton("arrow_left", "All phones", self._back)
        return [
            Row(back, words, chip(*badge), Button("Rename", self._rename, small=True)),
            state != "disconnected" and advice and banner(advice),
            [banner(each, "calm") for each in fallbacks],
        ]

    def _rename(self) -> None:
        name = TextField(self._phone["name"], placeholder=self._phone["own_name"])

        async def save() -> None:
            typed = name.value.strip()
            await self._call("phones.rename", **({"name": typed} if typed else {}))

        hint = "People and agents see it. Leave it empty for the phone's own."
        Dialog(
            "Rename this phone", labelled("Name", name, hint), submit=save, confirm="Save"
        ).open()

    def _access(self) -> View:
        async def set_mode(mode: str) -> None:
            await self._call("phones.set_mode", mode=mode)
            now = self._remote.desk.state.phone(self._device)
            if now and now["mode"] != mode:
                toast(f"It stays {now['mode']}: the rules under Safety say so.")

        def limit(apps: list[str] | None) -> Child:
            detail = foreign(", ".join(apps)) if apps else "Any that the agent's access covers."
            change = Button("Change" if apps else "Limit", self._limit_apps, small=True)
            return rows(list_row("Apps for the running or next task", detail, change))

        modes = graded(self._feed, wording.MODES, self._reads("mode", "normal"), set_mode)
        return section(
            "What agents may do",
            needs_rules_file(self._remote, modes),
            self._feed.part(self._reads("task_apps"), limit),
        )

    def _limit_apps(self) -> None:
        before = self._phone["task_apps"]
        apps = AppField(self._remote, before or (), several=True)

        async def save() -> None:
            if loosening.adds(before or None, apps.apps or None):
                await agreed("Let agents do more?", "The task can then use more apps.", "Allow")
            await self._call("tasks.set_apps", apps=apps.apps)

        hint = "The task cannot open or touch any other. Leave it empty for no limit."
        Dialog("Limit the task", labelled("Apps", apps, hint), submit=save, confirm="Save").open()

    def _options(self, attached: bool) -> View:
        def stay_awake(on: bool) -> object:
            change = partial(self._call, "phones.set_options", stay_awake=on)
            risk = "While it charges, whoever picks it up can use it without the PIN."
            return confirm("Keep it unlocked?", risk, "Stay awake", change) if on else change()

        def pin(saved: bool) -> Child:
            detail = "Save it to unlock the phone from here. No agent can see or use it."
            return list_row(
                "PIN",
                "Saved. No agent can see or use it." if saved else detail,
                saved and Button("Forget", self._forget_pin, small=True),
                attached and Button("Change" if saved else "Save PIN", self._save_pin, small=True),
            )

        def offered(feature: Feature) -> bool:
            """One that is on stays, so that it can be turned off."""
            return feature not in self._phone["lacks"] or self._phone[feature]

        auto_lock = "Pinky cannot keep this phone awake. Set its Auto-Lock to Never instead."
        sharing = "The agent waits while you use the phone, and goes on when you put it down."
        if Feature.TOUCHES in self._phone["lacks"]:
            sharing += " It notices another app or screen, but not a touch."
        return rows(
            switch_row(
                self._feed,
                "Shared mode",
                sharing,
                self._reads("shared"),
                lambda on: self._call("phones.set_options", shared=on),
            ),
            offered(Feature.BACKGROUND)
            and switch_row(
                self._feed,
                "Background mode",
                "From the next task on, the agent has a display of its own and you keep yours.",
                self._reads("background"),
                lambda on: self._call("phones.set_options", background=on),
            ),
            switch_row(
                self._feed,
                "Stay awake",
                "While it charges, the phone stays awake and unlocked with its screen dark.",
                self._reads("stay_awake"),
                stay_awake,
            )
            if offered(Feature.STAY_AWAKE)
            else list_row("Stay awake", auto_lock),
            Feature.PIN not in self._phone["lacks"]
            and self._feed.part(self._reads("has_pin"), pin),
        )

    def _save_pin(self) -> None:
        pin = TextField(placeholder="PIN or password", secret=True)
        Dialog(
            "Save this phone's PIN",
            about("The gateway keeps it encrypted, and enters it only when a person unlocks."),
            pin,
            submit=lambda: self._call("phones.save_pin", pin=pin.value),
            confirm="Save",
        ).open()

    def _forget_pin(self) -> None:
        consequence = "Unlocking from here will ask for it each time."
        confirm("Forget the PIN?", consequence, "Forget", partial(self._call, "phones.forget_pin"))

    def _connection(self) -> View:
        def pause(paused: bool) -> Child:
            if paused:
                resume = Button("Resume", partial(self._call, "phones.connect"), small=True)
                return list_row("The connection is paused", "Pinky runs nothing on it.", resume)
            detail = "Stops everything that Pinky runs on it, until you resume."
            return list_row(
                "Pause the connection", detail, Button("Pause", self._pause, small=True)
            )

        remove = Button("Remove", self._remove, "danger", small=True)
        return rows(
            self._feed.part(lambda _: self._phone.get("state") == "disconnected", pause),
            list_row("Remove this phone", "Its name, history and rules stay.", remove),
        )

    def _pause(self) -> object:
        pause = partial(self._call, "phones.disconnect")
        consequence = "Its running task ends unless you resume within a minute."
        if self._phone["task"]:
            return confirm("Pause the connection?", consequence, "Pause", pause)
        return pause()

    def _remove(self) -> None:
        async def remove() -> None:
            await self._call("phones.remove")
            self._back()

        consequence = (
            f"Pinky stops any task on {foreign(self._phone['name'])}, forgets its options and PIN, "
            "and ignores it until an owner of every phone takes it back."
        )
        confirm("Remove this phone?", consequence, "Remove", remove)
