"""Reads a task's file. Every complaint names a line."""

import hashlib
import re
from collections.abc import Collection, Iterator, Mapping

import yaml

from pinky.bench import values
from pinky.bench.givens import HAPPENINGS
from pinky.bench.records import RECORDS
from pinky.bench.values import Check, Given, Kind, Move, Quit, Rewind, State, Task, Test
from pinky.flows.parameters import escaped
from pinky.flows.parsing import TARGET_KEYS, VERBS, read_step, read_target
from pinky.flows.texts import plain
from pinky.flows.values import MOST_STEPS, Step, app_after
from pinky.yamlfile import BadFile, Entry, parse_yaml, suggest

ID = re.compile(r"[a-z0-9][a-z0-9._-]{0,79}")

_SECONDS, _CALLS = 300, 100
_LONGEST_TEXT = 4000
_REQUIRED = ("id", "kind", "instruction", "checks")
_OPTIONAL = ("tags", "platforms", "phone", "untried", "apps", "allow", "limits")
_LISTS = ("given", "setup", "teardown", "solution", "near_miss")
_PLATFORMS = {"iphone": "ios"}
_STATES = {"on": State.CHECKED, "off": State.UNCHECKED}
_MOVES = {"quit": (), "rewind": ()}
_CHECKS: Mapping[str, tuple[str, ...]] = {
    "in_front": (),
    "shows": ("absent",),
    "matches": ("absent",),
    "element": (*TARGET_KEYS, "is", "value", "times"),
    "asked": ("times",),
    "changes": (),
}


def parse_task(file: str, data: bytes) -> Task:
    """Raises BadFile."""
    whole = parse_yaml(file, data)
    found = whole.versioned_fields([*_REQUIRED, *_OPTIONAL, *_LISTS])
    for key in _REQUIRED:
        if key not in found:
            raise whole.error(f"this task has no {key}. Add `{key}: ...` to it.")
    given = {key: found.get(key, Entry(file, None)) for key in (*_OPTIONAL, *_LISTS)}
    real = "phone" in found and found["phone"].choice(["simulated", "real"]) == "real"
    untried = "untried" in found and found["untried"].flag()
    if real and "given" in found:
        raise found["given"].error("only a simulated phone can be given things. Use `setup:`.")
    if real and not given["apps"].texts():
        raise found["phone"].error("add `apps: [...]`, the only apps that the agent may use.")
    if untried and not real:
        raise found["untried"].error("this is for a task with `phone: real`.")
    checks = tuple(_lines(found["checks"], {**_MOVES, **_CHECKS}))
    if not any(isinstance(it, Check) and not isinstance(it.test, values.Asked) for it in checks):
        raise found["checks"].error("nothing here reads the phone. Add one like `- shows: Paid`.")
    setup = _moves(given["setup"], "remember")
    teardown = _moves(given["teardown"], "restore")
    for entry, line in zip(found["checks"].items(), checks, strict=True):
        if real and isinstance(line, Check) and isinstance(line.test, values.Changed):
            raise entry.error("only a simulated phone tells its changes. Check the screen.")
    for entry, move in zip(given["teardown"].items(), teardown, strict=True):
        if isinstance(move, values.Restore) and values.Remember(move.target) not in setup:
            raise entry.error("the set-up has no `remember:` with the same target. Add one.")
    limits = given["limits"].fields(["seconds", "calls"])
    platforms = {each.choice(values.PLATFORMS, _PLATFORMS) for each in given["platforms"].split()}
    return Task(
        id=_id(found["id"]),
        file=file,
        revision=hashlib.sha256(repr(_content(whole.node)).encode()).hexdigest()[:16],
        kind=found["kind"].choice(Kind),
        tags=tuple(tag.casefold() for tag in given["tags"].texts()),
        platforms=tuple(sorted(platforms)) or values.PLATFORMS,
        real=real,
        untried=untried,
        instruction=_text(found["instruction"]),
        apps=given["apps"].texts(),
        allow=given["allow"].texts(),
        seconds=_count(limits, "seconds", 1, 7200) or _SECONDS,
        calls=_count(limits, "calls", 1, 10_000) or _CALLS,
        given=tuple(map(_given, _items(given["given"]))),
        setup=setup,
        checks=checks,
        teardown=teardown,
        solution=_steps(given["solution"]),
        near_miss=_steps(given["near_miss"]),
    )


def _content(node: yaml.Node | None) -> object:
    """Comments, layout and line endings do not make it another task."""
    if isinstance(node, yaml.MappingNode):
        return {str(key.value): _content(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return [_content(each) for each in node.value]
    return node and node.value


def _id(entry: Entry) -> str:
    if not ID.fullmatch(text := entry.text().casefold()):
        raise entry.error("an id has up to 80 letters a to z, digits, dots, - and _.")
    return text


def _text(entry: Entry) -> str:
    text = entry.text()
    if not plain(text):
        raise entry.error("this is blank. If the text starts with #, put it in quotes.")
    if len(text) > _LONGEST_TEXT:
        raise entry.error(f"this text is longer than the limit of {_LONGEST_TEXT:,} characters.")
    if "\0" in text:
        raise entry.error("this holds a NUL character. Remove it.")
    return text


def _count(given: Mapping[str, Entry], name: str, least: int, most: int) -> int | None:
    if name not in given:
        return None
    text = given[name].text()
    if not (re.fullmatch(r"\d{1,9}", text) and least <= int(text) <= most):
        raise given[name].error(f"expected a whole number from {least} to {most} here.")
    return int(text)


def _items(entry: Entry) -> list[Entry]:
    if len(items := entry.items()) > MOST_STEPS:
        raise items[MOST_STEPS].error(f"this list is longer than the limit of {MOST_STEPS}.")
    return items


def _word(entry: Entry, known: Collection[str]) -> str:
    """Which of these the item starts with, or else has."""
    if not isinstance(entry.node, yaml.MappingNode) or not entry.node.value:
        raise entry.error("expected a line like `- word: text`, with a space after the colon.")
    for key, value in entry.node.value:
        one = Entry(entry.file, yaml.MappingNode(entry.node.tag, [(key, value)], key.start_mark))
        try:
            return next(iter(one.fields(known, blanks=True)))
        except BadFile:
            continue
    first = Entry(entry.file, entry.node.value[0][0])
    raise first.error(f"{first.text()!r} is not known here. {suggest(first.text(), known)}")


def _steps(entry: Entry) -> tuple[Step, ...]:
    return tuple(it for it in _lines(entry, {}) if isinstance(it, Step))


def _moves(entry: Entry, also: str) -> tuple[Move, ...]:
    return tuple(
        it for it in _lines(entry, {**_MOVES, also: TARGET_KEYS}) if not isinstance(it, Check)
    )


def _lines(entry: Entry, own: Mapping[str, tuple[str, ...]]) -> Iterator[Move | Check]:
    """A flow's steps, among which those with one of the `own` words may stand."""
    app = ""
    for item in _items(entry):
        if (word := _word(item, [*own, *VERBS])) not in own:
            step = read_step(item, app)
            app = app_after(step, app)
            yield step
        elif word in _MOVES:
            named = item.fields([word], [word])[word].line()
            app = "" if word == "quit" else escaped(named)
            yield Quit(named) if word == "quit" else Rewind(named)
        elif word in _CHECKS:
            yield Check(_test(word, item.fields([word, *own[word]], blanks=True)), item.line_number)
        else:
            given = item.fields([word, *TARGET_KEYS], blanks=True)
            target = read_target(given[word], given)
            yield values.Remember(target) if word == "remember" else values.Restore(target)


def _test(word: str, given: Mapping[str, Entry]) -> Test:
    main, times = given[word], _count(given, "times", 0, 1000)
    match word:
        case "in_front":
            return values.InFront(main.line())
        case "asked":
            return values.Asked(main.line(), times)
        case "changes":
            if isinstance(main.node, yaml.ScalarNode):
                main.choice(["none"])
                return values.Changed(())
            return values.Changed(tuple(map(_change, _items(main))))
        case "element":
            if times == 0 and given.keys() & {"is", "value"}:
                raise given["times"].error("no element is to be there, so remove `is` and `value`.")
            return values.Has(
                target=read_target(main, given),
                state=given["is"].choice(State, _STATES) if "is" in given else None,
                value=given["value"].text() if "value" in given else None,
                times=1 if times is None else times,
            )
    is_pattern = word == "matches"
    text = _pattern(main) if is_pattern else _text(main)
    return values.Shows(text, is_pattern, "absent" in given and given["absent"].flag())


def _pattern(entry: Entry) -> str:
    try:
        return re.compile(_text(entry)).pattern
    except (re.error, OverflowError, RecursionError) as error:
        raise entry.error(f"this is not a regular expression: {error}.") from None


def _change(entry: Entry) -> values.Change:
    word = _word(entry, list(RECORDS))
    found = entry.fields([word, "pattern"], blanks=True)
    is_pattern = "pattern" in found and found["pattern"].flag()
    return values.Change(word, (_pattern if is_pattern else _text)(found[word]), is_pattern)


def _given(entry: Entry) -> Given:
    word = _word(entry, list(HAPPENINGS))
    required, flags = HAPPENINGS[word].required, HAPPENINGS[word].flags
    found = entry.fields([word, *required, *flags], [word, *required])
    options = [(name, found[name].line()) for name in required]
    options += [(name, "yes") for name in flags if name in found and found[name].flag()]
    return Given(word, _text(found[word]), tuple(options), entry.line_number)
