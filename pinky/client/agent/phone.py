"""The tools as methods. An argument that is left out takes the gateway's default."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Literal

from pinky.client.agent.calls import AgentConnection
from pinky.client.agent.identity import NoGateway, find_agent_access
from pinky.client.agent.results import NotFound, Result, Unreachable
from pinky.client.agent.screen import Element, Screen
from pinky.client.agent.task import Task

Target = str | int | Element | tuple[int, int]  # A label, a ref, an element or a point.
Area = tuple[int, int, int, int]  # Left, top, right, bottom.
Key = Literal[
    "back",
    "home",
    "recents",
    "enter",
    "tab",
    "delete",
    "escape",
    "dpad_up",
    "dpad_down",
    "dpad_left",
    "dpad_right",
    "dpad_center",
    "page_up",
    "page_down",
]


@contextmanager
def connect(
    task: str,
    *,
    app: str | None = None,
    device: str | None = None,
    wait_ms: int | None = None,
    separate: bool = True,
    agent: str | None = None,
    wait: bool = True,
) -> Iterator["Phone"]:
    """Take a phone for the task, open `app` on it, and release it however the block ends.

    `agent` names an enrolled identity. Without `wait`, a call that is not over raises `Pending`.
    """
    try:
        access = find_agent_access(agent)
    except NoGateway as error:
        raise Unreachable(str(error)) from None
    arguments = {
        "task": task,
        "app": app,
        "device": device,
        "wait_ms": wait_ms,
        "separate": separate,
    }
    with Task.begin(AgentConnection.open(access), arguments, wait=wait) as it:
        yield Phone(it)


class Phone:
    """Made by `connect`, for one thread. A result that is not `settled` raises `NotSettled`."""

    def __init__(self, task: Task) -> None:
        self._task = task

    @property
    def screen(self) -> Screen:
        """As of the last result. The phone is read again if that did not tell."""
        return self._task.screen

    def release(
        self,
        outcome: Literal["done", "failed", "cancelled"] | None = None,
        summary: str | None = None,
        *,
        report: Literal["steps", "video"] | None = None,
    ) -> Result:
        """End the task early, or in your own words. `report` adds a path for `download`."""
        return self._task.release(outcome, summary, report)

    def observe(
        self,
        *,
        wait_ms: int | None = None,
        screenshot: bool = False,
        refs: bool = False,
        offset: int | None = None,
    ) -> Result:
        return self._call(
            "observe", wait_ms=wait_ms, screenshot=screenshot, refs=refs, offset=offset
        )

    def tap(
        self,
        target: Target,
        *,
        long_press: bool = False,
        intent: str | None = None,
        settle_ms: int | None = None,
    ) -> Result:
        aim = self._aim(target)
        return self._call("tap", **aim, long_press=long_press, intent=intent, settle_ms=settle_ms)

    def type(
        self,
        text: str,
        target: str | int | Element | None = None,
        *,
        append: bool = False,
        submit: bool = False,
        intent: str | None = None,
        settle_ms: int | None = None,
    ) -> Result:
        """Into an input, or else into the one that has the focus."""
        own = {"text": text, "ref": self._ref(target, "input"), "append": append, "submit": submit}
        return self._call("type", **own, intent=intent, settle_ms=settle_ms)

    def swipe(
        self,
        direction: Literal["up", "down", "left", "right"] | None = None,
        target: str | int | Element | None = None,
        *,
        from_: Target | None = None,
        to: Target | None = None,
        duration_ms: int | None = None,
        intent: str | None = None,
        settle_ms: int | None = None,
    ) -> Result:
        """The direction is the finger's: up shows what is further down."""
        own = {"direction": direction, "ref": self._ref(target), "duration_ms": duration_ms}
        ends = {"from": self._point(from_), "to": self._point(to)}
        return self._call("swipe", **own, **ends, intent=intent, settle_ms=settle_ms)

    def pinch(
        self,
        target: Target | None = None,
        *,
        scale: float | None = None,
        rotation: int | None = None,
        duration_ms: int | None = None,
        intent: str | None = None,
        settle_ms: int | None = None,
    ) -> Result:
        own = {"scale": scale, "rotation": rotation, "duration_ms": duration_ms}
        return self._call("pinch", **own, **self._aim(target), intent=intent, settle_ms=settle_ms)

    def drag(
        self,
        target: Target,
        to: Target,
        *,
        via: Sequence[tuple[int, int] | tuple[int, int, int]] = (),
        hold_ms: int | None = None,
        pause_ms: int | None = None,
        duration_ms: int | None = None,
        intent: str | None = None,
        settle_ms: int | None = None,
    ) -> Result:
        """Each of `via` is x, y and perhaps a pause in milliseconds."""
        aim = self._aim(target)
        start = aim if "ref" in aim else {"from": aim}
        stops = [dict(zip(("x", "y", "pause_ms"), stop, strict=False)) for stop in via]
        path = {**start, "via": stops or None, "to": self._point(to)}
        times = {"hold_ms": hold_ms, "pause_ms": pause_ms, "duration_ms": duration_ms}
        return self._call("drag", **path, **times, intent=intent, settle_ms=settle_ms)

    def gesture(
        self,
        name: str | None = None,
        target: Target | None = None,
        to: Target | None = None,
        *,
        intent: str | None = None,
        settle_ms: int | None = None,
    ) -> Result:
        """With no name, the result lists those that the phone can make."""
        second = self._aim(to)
        own = {"to_ref": second["ref"]} if "ref" in second else {"to": second or None}
        aim = self._aim(target)
        return self._call("gesture", name=name, **aim, **own, intent=intent, settle_ms=settle_ms)

    def pick(
        self,
        value: str | int,
        target: str | int | Element | None = None,
        *,
        intent: str | None = None,
    ) -> Result:
        """Set a wheel, a date or time picker or a slider. With no target, the only one."""
        ref = self._ref(self._task.find_picker(target) if isinstance(target, str) else target)
        return self._call("pick", value=str(value), ref=ref, intent=intent)

    def dismiss(self, kind: str | None = None, *, intent: str | None = None) -> Result:
        """Close the topmost overlay, or only one of that kind. It accepts nothing."""
        return self._call("dismiss", kind=kind, intent=intent)

    def key(self, key: Key, *, intent: str | None = None, settle_ms: int | None = None) -> Result:
        return self._call("key", key=key, intent=intent, settle_ms=settle_ms)

    def launch(
        self,
        app: str,
        *,
        language: str | None = None,
        region: str | None = None,
        intent: str | None = None,
        settle_ms: int | None = None,
    ) -> Result:
        own = {"app": app, "language": language, "region": region}
        return self._call("launch", **own, intent=intent, settle_ms=settle_ms)

    def apps(self, query: str | None = None) -> Result:
        return self._call("apps", query=query)

    def batch(
        self,
        steps: Sequence[Mapping[str, object]],
        *,
        intent: str | None = None,
        settle_ms: int | None = None,
    ) -> Result:
        """Steps are as the tool takes them. If one raises, those before it have been taken."""
        return self._call("batch", steps=[*map(dict, steps)], intent=intent, settle_ms=settle_ms)

    def flow(
        self,
        name: str | None = None,
        parameters: Mapping[str, str] | None = None,
        *,
        from_step: int | None = None,
        intent: str | None = None,
    ) -> Result:
        """With no name, list them. A mismatch raises `NotFound`, whose text says what remains."""
        if name and from_step is None:
            from_step = 1  # A script that repeats a flow means it.
        own = {"name": name, "parameters": dict(parameters or {}) or None, "from_step": from_step}
        return self._call("flow", **own, intent=intent)

    def read_list(
        self,
        target: str | int | Element | None = None,
        *,
        scroll_area: Area | None = None,
        direction: Literal["down", "up"] | None = None,
        max_screens: int | None = None,
        max_ms: int | None = None,
        ocr: bool = False,
        scroll_percent: int | None = None,
        continuation: str | None = None,
        intent: str | None = None,
    ) -> Result:
        where = {"ref": self._ref(target), "scroll_area": _area(scroll_area), "ocr": ocr}
        how = {"direction": direction, "scroll_percent": scroll_percent}
        limits = {"max_screens": max_screens, "max_ms": max_ms, "continuation": continuation}
        return self._call("read_list", **where, **how, **limits, intent=intent)

    def wait_for(
        self,
        text: str | None = None,
        *,
        any: Sequence[str] | None = None,
        gone: bool = False,
        area: Area | None = None,
        timeout_ms: int | None = None,
    ) -> Result:
        own = {"text": text, "any": any, "gone": gone, "area": _area(area)}
        return self._call("wait_for", **own, timeout_ms=timeout_ms)

    def files(self, *, intent: str | None = None) -> Result:
        return self._call("files", intent=intent)

    def app(
        self,
        action: Literal["install", "uninstall", "stop"],
        app: str | None = None,
        *,
        paths: Sequence[str] | None = None,
        intent: str | None = None,
    ) -> Result:
        return self._call("app", action=action, app=app, paths=paths, intent=intent)

    def logs(
        self,
        app: str,
        *,
        kind: Literal["logs", "crashes"] | None = None,
        since: str | None = None,
        filter: str | None = None,
        level: Literal["verbose", "debug", "info", "warn", "error"] | None = None,
        limit: int | None = None,
        intent: str | None = None,
    ) -> Result:
        which = {"kind": kind, "since": since, "filter": filter, "level": level, "limit": limit}
        return self._call("logs", app=app, **which, intent=intent)

    def device(
        self,
        *,
        rotation: Literal["portrait", "landscape", "auto"] | None = None,
        appearance: Literal["light", "dark"] | None = None,
        location: tuple[float, float] | None = None,
        reset: bool = False,
        intent: str | None = None,
    ) -> Result:
        place = ",".join(f"{degrees:.7f}" for degrees in location) if location else None
        switches = {"rotation": rotation, "appearance": appearance, "location": place}
        return self._call("device", **switches, reset=reset, intent=intent)

    def fill(
        self,
        name: str | None = None,
        target: str | int | Element | None = None,
        *,
        intent: str | None = None,
    ) -> Result:
        return self._call("fill", name=name, ref=self._ref(target, "input"), intent=intent)

    def request_approval(self, summary: str, details: str | None = None) -> Result:
        """Returns on a yes, and raises `Denied` on a no."""
        return self._call("request_approval", summary=summary, details=details)

    def handoff(self, reason: str) -> Result:
        return self._call("handoff", reason=reason)

    def upload(self, file: str | PathLike[str], path: str | None = None) -> int:
        """Put a file in the folder that `files` syncs, and return its size."""
        return self._task.connection.upload(Path(file), path or Path(file).name, self._task.names)

    def download(self, path: str, file: str | PathLike[str]) -> int:
        """Copy a file out of the folder that `files` syncs, and return its size."""
        return self._task.connection.download(path, Path(file), self._task.names)

    def _call(self, tool: str, /, **arguments: object) -> Result:
        return self._task.call(f"phone_{tool}", arguments)

    def _aim(self, target: Target | None, role: str | None = None) -> dict[str, int]:
        """By ref where there is one, so that an element that has gone is never missed blindly."""
        if isinstance(target, str):
            target = self._task.find(target, role)
        if isinstance(target, Element):
            target = target.ref or target.point
        if isinstance(target, int):
            return {"ref": target}
        return {} if target is None else dict(zip("xy", target, strict=True))

    def _ref(self, target: Target | None, role: str | None = None) -> int | None:
        aim = self._aim(target, role)
        if "x" in aim:
            raise NotFound(Result(f"not_found {target!r} has no ref, which this call needs."))
        return aim.get("ref")

    def _point(self, target: Target | None) -> dict[str, int] | None:
        aim = self._aim(target)
        if "ref" not in aim:
            return aim or None
        for element in self.screen.elements:
            if element.ref == aim["ref"] and element.point:
                return self._aim(element.point)
        raise NotFound(Result(f"not_found [{aim['ref']}] is not at any point of the screen."))


def _area(area: Area | None) -> str | None:
    return ",".join(map(str, area)) if area else None
