"""Writes a flow for a person to read and change. No text can become anything but a text."""

import re
from collections.abc import Iterator, Mapping, Sequence

import yaml
from attrs import evolve

from pinky.flows import values
from pinky.flows.parsing import ANY_APP
from pinky.flows.texts import one_line
from pinky.flows.values import Action, Direction, Flow, Parameter, Step, Target
from pinky.model.tree import Role
from pinky.policy.overlays.kinds import ANY_KIND
from pinky.yamlfile import VERSION, framed

Fields = dict[str, "str | float | bool | tuple[str, ...] | Fields | None"]

_UNWRITABLE = re.compile("[\ud800-\udfff]")
_NO_WRAPPING = 10**9


def write_flow(
    flow: Flow,
    heading: Sequence[str] = (),
    remarks: Mapping[int, Sequence[str]] | None = None,
    app_names: Mapping[str, str] | None = None,
) -> str:
    """`remarks` become comments, each above the step with that index. `app_names` are by id."""
    app = flow.steps[0].app
    lines = [f"version: {VERSION}", *_lines({"task": flow.task or None, "app": app or None})]
    if flow.parameters:
        lines += ["parameters:", *(f"  {it}" for each in flow.parameters for it in _declared(each))]
    lines.append("steps:")
    for index, step in enumerate(flow.steps):
        lines += [f"  # {one_line(remark)}" for remark in (remarks or {}).get(index, ())]
        first, *rest = _lines(_step(step, app))
        launched = step.action.app if isinstance(step.action, values.Launch) else ""
        if name := (app_names or {}).get(launched):
            first += f"  # {one_line(name)}"
        lines += [f"  - {first}", *(f"    {line}" for line in rest)]
        app = values.app_after(step, app)
    return framed("\n".join(map(one_line, heading)), "\n".join(lines) + "\n")


def step_in_words(step: Step) -> str:
    """As the file has it, on one line."""
    return _in_one_line({**_action(step.action), "screen": step.screen or None})


def _in_one_line(fields: Fields) -> str:
    said: list[str] = []
    for key, value in fields.items():
        if isinstance(value, dict):
            said.append(f"{key}: ({_in_one_line(value)})")
        elif isinstance(value, tuple):
            said.append(f"{key}: [{', '.join(map(_scalar, value))}]")
        else:
            said += _lines({key: value})
    return ", ".join(said)


def _declared(parameter: Parameter) -> Iterator[str]:
    name = _scalar(parameter.name)
    if parameter.about:
        yield f"{name}:"
        yield from _lines({"default": parameter.default, "about": parameter.about}, "  ")
    else:
        yield f"{name}:" if parameter.default is None else f"{name}: {_scalar(parameter.default)}"


def _step(step: Step, app: str) -> Fields:
    differs = values.needs_app(step.action) and step.app != app
    own_app = (step.app or ANY_APP) if differs else None
    where = {"screen": step.screen or None, "app": own_app}
    return {**_action(step.action), **where, "intent": step.intent or None}


def _action(action: Action) -> Fields:
    match action:
        case values.Launch(app=app, language=language, region=region):
            return {"launch": app, "language": language or None, "region": region or None}
        case values.Tap(target=target, long=long, turn=turn):
            return {**_aim("long_press" if long else "tap", target), "turn": turn}
        case values.Type(text=text, into=into, append=append, submit=submit):
            return {"type": text, **_into(into), "append": append or None, "submit": submit or None}
        case values.Fill(credential=credential, into=into):
            return {"fill": credential, **_into(into)}
        case values.Press(key=key):
            return {"key": key.value}
        case values.Swipe(direction=Direction.UP | Direction.DOWN as direction, on=None):
            return {"scroll": direction.opposite.value}
        case values.Swipe(direction=direction, on=on):
            return {"swipe": direction.value, **_aim("at", on)}
        case values.Drag(target=target, to=to, hold_ms=hold_ms):
            return {**_aim("drag", target), "to": _whole(to), "hold_ms": hold_ms}
        case values.Pinch(scale=scale, rotation=rotation, on=on):
            return {"pinch": scale, "rotation": rotation or None, **_aim("at", on)}
        case values.Gesture(name=name, on=on, to=to):
            return {"gesture": name, **_aim("at", on), "to": _whole(to) if to else None}
        case values.Pick(value=value, on=on):
            return {"pick": value, **_aim("at", on)}
        case values.Dismiss(kind=kind):
            return {"dismiss": kind.value if kind else ANY_KIND}
        case values.Wait(text=text, gone=gone, seconds=seconds):
            verb = "expect" if seconds == values.EXPECT_SECONDS else "wait_for"
            usual = seconds in (values.EXPECT_SECONDS, values.WAIT_SECONDS)
            return {verb: text, "gone": gone or None, "seconds": None if usual else seconds}
        case values.HandOff(reason=reason):
            return {"hand_off": reason}
    return {"ask": action.question, "details": action.details or None}


def _into(target: Target | None) -> Fields:
    if target and target.label and target.role is Role.INPUT:
        target = evolve(target, role=None)
    return _aim("into", target)


def _aim(word: str, target: Target | None) -> Fields:
    if target is None:
        return {}
    return {word: target.label, **_places(target)} if target.label else {word: _places(target)}


def _whole(target: Target) -> "str | Fields":
    is_plain = target == Target(label=target.label)
    return target.label if is_plain else {"label": target.label or None, **_places(target)}


def _places(target: Target) -> Fields:
    return {
        "role": target.role and target.role.value,
        "row": target.row[0] if len(target.row) == 1 else target.row or None,
        "under": target.under or None,
        "id": target.id or None,
        "exact": target.exact or None,
    }


def _lines(fields: Fields, indent: str = "") -> Iterator[str]:
    for key, value in fields.items():
        if isinstance(value, dict):
            yield f"{indent}{key}:"
            yield from _lines(value, f"{indent}  ")
        elif isinstance(value, tuple):
            yield f"{indent}{key}:"
            yield from (f"{indent}  - {_scalar(each)}" for each in value)
        elif isinstance(value, bool):
            yield f"{indent}{key}: {(('off', 'on') if key == 'turn' else ('no', 'yes'))[value]}"
        elif value is not None:
            yield f"{indent}{key}: {_scalar(value) if isinstance(value, str) else f'{value:g}'}"


def _scalar(text: str) -> str:
    text = _UNWRITABLE.sub("\ufffd", text)
    style = None if text.isprintable() else '"'
    written = yaml.safe_dump(text, default_style=style, allow_unicode=True, width=_NO_WRAPPING)
    return written.partition("\n")[0]
