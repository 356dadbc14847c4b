"""Reads a flow's file. Every complaint names a line."""

import re
from collections.abc import Callable, Collection, Mapping

import yaml
from attrs import evolve, frozen

from pinky.flows import values
from pinky.flows.parameters import DOLLAR, NAME, PLACE, unfit, with_texts
from pinky.flows.texts import plain
from pinky.flows.values import Action, Direction, Flow, Parameter, Step, Target
from pinky.model.inputs import Key
from pinky.model.tree import Role
from pinky.policy.overlays.kinds import ANY_KIND, Kind, kind_named
from pinky.screen import gestures
from pinky.yamlfile import Entry, parse_yaml, suggest

ANY_APP = "any"

TARGET_KEYS = ("role", "row", "under", "id", "exact")
_OPTIONS: Mapping[str, tuple[str, ...]] = {
    "launch": ("language", "region"),
    "tap": (*TARGET_KEYS, "turn"),
    "long_press": TARGET_KEYS,
    "type": ("into", *TARGET_KEYS, "append", "submit"),
    "fill": ("into", *TARGET_KEYS),
    "key": (),
    "swipe": ("at", *TARGET_KEYS),
    "scroll": ("at", *TARGET_KEYS),
    "drag": (*TARGET_KEYS, "to", "hold_ms"),
    "pinch": ("at", *TARGET_KEYS, "rotation"),
    "gesture": ("at", *TARGET_KEYS, "to"),
    "pick": ("at", *TARGET_KEYS),
    "dismiss": (),
    "wait_for": ("gone", "seconds"),
    "expect": ("gone", "seconds"),
    "hand_off": (),
    "ask": ("details",),
}
VERBS = tuple(_OPTIONS)
_EVERY_STEPS = ("app", "screen", "intent")
_WORDS = tuple(
    dict.fromkeys([*_OPTIONS, *(it for each in _OPTIONS.values() for it in each), *_EVERY_STEPS])
)
_ROLES = [it for it in Role if it not in (Role.GROUP, Role.KEYBOARD, Role.STATUS_BAR)]


def parse_flow(file: str, data: bytes) -> Flow:
    """Raises BadFile."""
    whole = parse_yaml(file, data)
    found = whole.versioned_fields(["task", "app", "parameters", "steps"])
    parameters = _parameters(found["parameters"]) if "parameters" in found else ()
    reader = _Reader([each.name for each in parameters])
    entries = found["steps"].items() if "steps" in found else []
    if not entries:
        raise whole.error("a flow needs `steps:`, with a line such as `- tap: Checkout` for each.")
    if len(entries) > values.MOST_STEPS:
        raise entries[values.MOST_STEPS].error(f"a flow has at most {values.MOST_STEPS} steps.")
    app = reader.app(found["app"]) if "app" in found else ""
    steps: list[Step] = []
    for entry in entries:
        steps.append(reader.step(entry, app))
        app = values.app_after(steps[-1], app)
    task = reader.text(found["task"]) if "task" in found else ""
    return Flow(task=task, parameters=parameters, steps=tuple(steps))


def read_step(entry: Entry, app: str) -> Step:
    """For a file with no parameters. `app` is the one that the step before it leaves in front."""
    return _Reader(()).step(entry, app)


def read_target(entry: Entry, beside: Mapping[str, Entry]) -> Target:
    """Likewise, and with plain texts."""
    return with_texts(_Reader(())._target(entry, beside), lambda text: PLACE.sub(DOLLAR, text))


def _parameters(entry: Entry) -> tuple[Parameter, ...]:
    if not isinstance(entry.node, yaml.MappingNode):
        raise entry.error("expected a `name: default` line for each parameter.")
    if len(entry.node.value) > values.MOST_PARAMETERS:
        raise entry.error(f"a flow has at most {values.MOST_PARAMETERS} parameters.")
    found: dict[str, Parameter] = {}
    for nodes in entry.node.value:
        key, value = (Entry(entry.file, node) for node in nodes)
        name = key.text()
        if not NAME.fullmatch(name):
            raise key.error("a parameter's name is a word of up to 40 letters, digits and _.")
        if name in found:
            raise key.error(f"{name} is given twice. Remove one.")
        is_long = isinstance(value.node, yaml.MappingNode)
        given = value.fields(["default", "about"]) if is_long else {"default": value}
        default = None if "default" not in given or value.blank else _verbatim(given["default"])
        if why := unfit(default or ""):
            raise value.error(f"the default of {name} {why}.")
        found[name] = Parameter(name, default, given["about"].line() if "about" in given else "")
    return tuple(found.values())


def _verbatim(entry: Entry) -> str:
    if isinstance(entry.node, yaml.MappingNode) and entry.node.flow_style:
        raise entry.error("write a parameter as ${name}, and put other text with braces in quotes.")
    entry.text()
    assert entry.node
    return str(entry.node.value)


def _number(entry: Entry, kind: Callable[[str], float], least: float, most: float) -> float:
    try:
        if least <= (number := kind(entry.text())) <= most:
            return number
    except ValueError:
        pass
    raise entry.error(f"expected a {'whole ' * (kind is int)}number from {least} to {most} here.")


def _flag(given: Mapping[str, Entry], name: str) -> bool:
    return name in given and given[name].flag()


@frozen
class _Reader:
    declared: Collection[str]

    def step(self, entry: Entry, app: str) -> Step:
        if isinstance(entry.node, yaml.ScalarNode):
            raise entry.error("a step looks like `- tap: Checkout`, with a space after the colon.")
        given = entry.fields(_WORDS, blanks=True)
        verbs = [word for word in given if word in _OPTIONS]
        if not verbs:
            raise entry.error(f"this step does nothing. Start it with {', '.join(_OPTIONS)}.")
        if len(verbs) > 1:
            raise given[verbs[1]].error(f"{verbs[1]} is a step of its own. Put `- ` before it.")
        allowed = (*_OPTIONS[verbs[0]], *_EVERY_STEPS)
        for word, value in given.items():
            if word not in (verbs[0], *allowed):
                raise value.error(f"{verbs[0]} takes no {word}. {suggest(word, allowed)}")
        action = self._action(verbs[0], given)
        app = self.app(given["app"]) if "app" in given else app
        intent = self._optional(given, "intent")
        if "screen" in given and not values.needs_app(action):
            raise given["screen"].error("this step works on any screen. Put an `expect` before it.")
        screen = self._optional(given, "screen")
        return Step(
            action, app if values.needs_app(action) else "", intent, entry.line_number, screen
        )

    def app(self, entry: Entry) -> str:
        name = self.text(entry, 200)
        return "" if name.casefold() == ANY_APP else name

    def text(self, entry: Entry, longest: int = values.LONGEST_LABEL) -> str:
        text = self._template(entry, longest).strip()
        if not plain(text):
            raise entry.error("this is blank. If the text starts with #, put it in quotes.")
        return text

    def _optional(self, given: Mapping[str, Entry], name: str, longest: int = 500) -> str:
        return self.text(given[name], longest) if name in given else ""

    def _template(self, entry: Entry, longest: int) -> str:
        text = _verbatim(entry)
        if len(text) > longest:
            raise entry.error(f"this text is longer than the limit of {longest:,} characters.")
        for name in PLACE.findall(text):
            if name != DOLLAR and name not in self.declared:
                advice = suggest(name, self.declared) if self.declared else ""
                problem = f"{name!r} is not declared under `parameters:`. {advice}"
                raise entry.error(problem.rstrip())
        if "${" in PLACE.sub(" ", text):
            raise entry.error("a ${ is not closed. Write a parameter as ${name}.")
        return text

    def _action(self, verb: str, given: Mapping[str, Entry]) -> Action:
        main = given[verb]
        match verb:
            case "launch":
                language, region = (self._optional(given, it, 35) for it in _OPTIONS[verb])
                return values.Launch(app=self.text(main, 200), language=language, region=region)
            case "tap" | "long_press":
                turn = given["turn"].flag() if "turn" in given else None
                return values.Tap(target=self._target(main, given), long=verb != "tap", turn=turn)
            case "type":
                append, submit = _flag(given, "append"), _flag(given, "submit")
                text, into = self._typed(main), self._input(given)
                return values.Type(text=text, into=into, append=append, submit=submit)
            case "fill":
                return values.Fill(credential=self.text(main, 200), into=self._input(given))
            case "key":
                return values.Press(key=main.choice(Key))
            case "swipe" | "scroll":
                way = main.choice(Direction)
                way = way if verb == "swipe" else way.opposite
                return values.Swipe(direction=way, on=self._maybe(given, "at"))
            case "drag":
                if "to" not in given:
                    raise main.error("this drag has no end. Add `to: ...` to it.")
                hold = int(_number(given["hold_ms"], int, 0, 5000)) if "hold_ms" in given else None
                start, end = self._target(main, given), self._target(given["to"], {})
                return values.Drag(target=start, to=end, hold_ms=hold)
            case "pinch":
                scale = _number(main, float, 0.25, 4)
                degrees = _number(given["rotation"], int, -180, 180) if "rotation" in given else 0
                if (scale, degrees) == (1, 0):
                    raise main.error("give a scale other than 1, or a rotation.")
                return values.Pinch(scale=scale, rotation=int(degrees), on=self._maybe(given, "at"))
            case "gesture":
                return self._gesture(main, given)
            case "pick":
                return values.Pick(value=self.text(main, 200), on=self._maybe(given, "at"))
            case "dismiss":
                name = ANY_KIND if main.blank else main.line()
                if not (kind := kind_named(name)) and name.casefold() != ANY_KIND:
                    raise main.error(f"no such overlay. {suggest(name, [ANY_KIND, *Kind])}")
                return values.Dismiss(kind=kind)
            case "wait_for" | "expect":
                seconds = values.WAIT_SECONDS if verb == "wait_for" else values.EXPECT_SECONDS
                if "seconds" in given:
                    seconds = int(_number(given["seconds"], int, 1, 45))
                return values.Wait(text=self.text(main), gone=_flag(given, "gone"), seconds=seconds)
            case "hand_off":
                return values.HandOff(reason=self.text(main))
        return values.Ask(question=self.text(main), details=self._optional(given, "details", 4000))

    def _gesture(self, main: Entry, given: Mapping[str, Entry]) -> values.Gesture:
        name = main.line()[:60]
        if not (gesture := gestures.named(name)):
            nearest = ", ".join(gestures.nearest(name))
            raise main.error(f"there is no gesture {name!r}. The nearest: {nearest}.")
        if gesture.never:
            raise main.error(f"Pinky never makes this gesture. {gesture.never}")
        on, to = self._maybe(given, "at"), self._target(given["to"], {}) if "to" in given else None
        counts = gesture.aim.targets
        if (to and not on) or bool(on) + bool(to) not in counts:
            takes = ("neither `at:` nor `to:`", "`at:`, and no `to:`", "both `at:` and `to:`")
            raise main.error(f"{gesture.name} takes {takes[counts[-1]]}.")
        return values.Gesture(name=gesture.name, on=on, to=to)

    def _typed(self, entry: Entry) -> str:
        text = self._template(entry, values.LONGEST_TEXT)
        if entry.blank and not text:
            raise entry.error('there is nothing to type. To empty a field, write `type: ""`.')
        if re.search(r"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f]", text):
            raise entry.error("this holds a tab or another control character. Use `key:` for keys.")
        return text

    def _input(self, given: Mapping[str, Entry]) -> Target | None:
        target = self._maybe(given, "into")
        return target and evolve(target, role=target.role or Role.INPUT)

    def _maybe(self, given: Mapping[str, Entry], name: str) -> Target | None:
        if name in given:
            return self._target(given[name], given)
        place = next((given[it] for it in TARGET_KEYS if it in given), None)
        return self._placed(place, None, given, is_input=name == "into") if place else None

    def _target(self, entry: Entry, beside: Mapping[str, Entry]) -> Target:
        """Its label, with the rest on the lines that follow, or all of it nested."""
        if isinstance(entry.node, yaml.MappingNode):
            if entry.node.flow_style and all(not it.value for _, it in entry.node.value):
                _verbatim(entry)
            nested = entry.fields(["label", *TARGET_KEYS], blanks=True)
            if twice := [name for name in nested if name in beside]:
                raise beside[twice[0]].error(f"{twice[0]} is given twice. Remove one.")
            return self._placed(entry, nested.get("label"), {**beside, **nested})
        return self._placed(entry, entry if _verbatim(entry) else None, beside)

    def _placed(
        self, at: Entry, label: Entry | None, given: Mapping[str, Entry], *, is_input: bool = False
    ) -> Target:
        row = (given["row"].items() or [given["row"]]) if "row" in given else []
        if len(row) > values.MOST_ROW_TEXTS:
            raise given["row"].error(f"a row has at most {values.MOST_ROW_TEXTS} texts.")
        target = Target(
            label=self.text(label) if label else "",
            role=given["role"].choice(_ROLES) if "role" in given else None,
            row=tuple(map(self.text, row)),
            under=self._optional(given, "under"),
            id=self._optional(given, "id"),
            exact=_flag(given, "exact"),
        )
        if not (target.label or target.role or target.id or is_input):
            raise at.error("this names no element. Give its label, or else a role or an id.")
        return target
