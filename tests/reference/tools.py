"""Writes docs/agents/tools.md: `python -m tests.reference.tools`.

Names, types and bounds come from the served definitions, and meanings from tool_notes.yaml. A
note's `$default` is read from the runner's own `arguments.get(NAME, DEFAULT)`, and a
`$module.CONSTANT` from that module.
"""

import ast
import importlib
import inspect
import re
from pathlib import Path

import yaml

from pinky.gateway.tools.definitions import ALL, SHARED_ARGUMENTS

PAGE = Path(__file__).parents[2] / "docs/agents/tools.md"
NOTES = Path(__file__).with_name("tool_notes.yaml")

_INTRODUCTION = """\
# Tools

<!-- Generated from the served definitions and tests/reference/tool_notes.yaml. \
To write it again: python -m tests.reference.tools -->

Every tool and argument that the gateway serves. [Agents](agents.md) explains tasks and results, \
[Screen format](screen-format.md) the screen, and [Scripts](sdk.md) the same tools in Python and \
the shell.

Points and areas are in the pixels of the screen that the agent is told of. Numbers, booleans \
and lists sent as strings are understood, and an empty value counts as left out. A boolean is \
false unless given."""
_HEAD = ["| Argument | Type | Default | Meaning |", "|---|---|---|---|"]


class Drift(Exception):
    """The notes and the code disagree."""


def read_notes():
    return yaml.safe_load(NOTES.read_text(encoding="utf-8"))


def render(notes):
    _same("the tools", notes.keys(), {"shared", *ALL})
    lines = [_INTRODUCTION, "", "## Shared arguments", ""]
    lines += _table("shared", SHARED_ARGUMENTS, (), notes["shared"])
    for name, tool in ALL.items():
        known = tool.schema["properties"]
        own = {key: each for key, each in known.items() if key not in SHARED_ARGUMENTS}
        shared = ", ".join(f"`{key}`" for key in known if key not in own)
        about = [tool.description, notes[name].get("about"), tool.read_only and "It only reads."]
        lines += ["", f"## {name}", "", " ".join(filter(None, about)), ""]
        table = _table(name, own, tool.schema["required"], notes[name])
        lines += [*table, "", f"Also takes {shared}."] if own else [f"Takes {shared}."]
    return "\n".join(lines) + "\n"


def _same(what, noted, served):
    if missing := sorted(served - noted):
        raise Drift(f"{NOTES.name} lacks, of {what}: {', '.join(missing)}")
    if stray := sorted(noted - served):
        raise Drift(f"{NOTES.name} has, beyond {what}: {', '.join(stray)}")


def _table(tool, schemas, required, notes):
    arguments = notes.get("arguments", {})
    _same(f"the arguments of {tool}", arguments.keys(), schemas.keys())
    rows = []
    for name, schema in schemas.items():
        meaning, *noted = [arguments[name]] if isinstance(arguments[name], str) else arguments[name]
        default = str(noted[0]) if noted else ""
        coded = _coded_defaults(notes["runner"], name)
        if "$default" in default:
            if len(coded) != 1:
                raise Drift(f"{notes['runner']} has not just one default for {name}: {coded}")
            default = default.replace("$default", *coded)
        elif coded:
            raise Drift(f"{notes['runner']} gives {name} a default, so its note needs $default")
        default = re.sub(r"\$([\w.]+)\.(\w+)", lambda it: str(vars(_module(it[1]))[it[2]]), default)
        default = "Required" if name in required else default
        rows.append(f"| `{name}` | {_kind(schema)} | {default} | {meaning} |")
    return _HEAD + rows


def _module(name):
    return importlib.import_module(f"pinky.gateway.tools.{name}")


def _coded_defaults(runner, argument):
    """`runner` is a module of pinky.gateway.tools, or `module:name` for a part of one."""
    module_name, _, part = runner.partition(":")
    module = _module(module_name)
    found = set()
    for node in ast.walk(ast.parse(inspect.getsource(getattr(module, part) if part else module))):
        match node:
            case ast.Call(ast.Attribute(owner, "get"), [ast.Constant(name), default]):
                if name == argument and ast.unparse(owner).endswith(("arguments", "given")):
                    found.add(_shown(default, vars(module)))
    return found - {""}


def _shown(expression, names):
    if isinstance(expression, ast.IfExp):
        return " or ".join(_shown(each, names) for each in (expression.body, expression.orelse))
    try:
        value = eval(ast.unparse(expression), dict(names))
    except NameError:  # It depends on the call, so only a note can say it.
        return ""
    if value in ("", ()) or value is False or value is None:
        return ""
    return f"`{value}`" if isinstance(value, str) else f"{value:g}"


def _kind(schema):
    if "enum" in schema:
        return ", ".join(f"`{each}`" for each in schema["enum"])
    if "items" in schema:
        return f"list of up to {schema['maxItems']}, each {_kind(schema['items'])}"
    if "properties" in schema:
        parts = [
            f"{'' if name in schema['required'] else 'optional '}`{name}` ({_kind(each)})"
            for name, each in schema["properties"].items()
        ]
        return f"object with {', '.join(parts)}"
    if "maxLength" in schema:
        least = f"{schema['minLength']} to" if schema["minLength"] else "up to"
        return f"string, {least} {schema['maxLength']} characters"
    if "maximum" in schema:
        return f"{schema['type']}, {schema['minimum']} to {schema['maximum']}"
    return f"{schema['type']}, from {schema['minimum']}" if "minimum" in schema else schema["type"]


if __name__ == "__main__":
    PAGE.write_text(render(read_notes()), encoding="utf-8")
