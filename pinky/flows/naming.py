"""Turns the values in a recorded task into parameters."""

import re
from collections.abc import Mapping

from attrs import evolve

from pinky.flows.parameters import NAME, BadValues, escaped, unfit
from pinky.flows.texts import has_time, is_name, plain, steady
from pinky.flows.values import MOST_PARAMETERS, Parameter, Target
from pinky.policy.detect.amounts import NUMBER, find_amounts, value_of
from pinky.screen import quote
from pinky.screen.words import SEPARATOR

_FILLER = frozenset(
    {"a", "add", "an", "enter", "for", "here", "the", "to", "type", "what", "write", "your"}
)
# A letter or digit of a script that spaces its words. Those come before Thai.
_IN_A_WORD = r"[^\W\u0e00-\U0010ffff]"


class Naming:
    """Meets a task's texts in their order, and gives each back as a flow has it."""

    def __init__(self, named: Mapping[str, str]) -> None:
        if len(named) > MOST_PARAMETERS:
            raise BadValues(f"A flow has at most {MOST_PARAMETERS} parameters.")
        for name, value in named.items():
            if not NAME.fullmatch(name):
                raise BadValues(f"{quote(name[:50])} is not a word of up to 40 letters and digits.")
            if why := unfit(value) or "is blank" * (not plain(value)):
                raise BadValues(f"The value of {name} {why}.")
        self._named = {name: value.strip() for name, value in named.items()}
        self._typed: dict[str, str] = {}
        self._used: set[str] = set()

    def parameters(self) -> tuple[Parameter, ...]:
        for name, value in self._named.items():
            if name not in self._used:
                raise BadValues(
                    f"No step of this task touched or typed {quote(value[:100])}, so it cannot be "
                    f"{name}. Give the value as the screen showed it."
                )
        return tuple(Parameter(*each) for each in (self._named | self._typed).items())

    def prose(self, text: str) -> str:
        """For a person, who must be asked about this run's values and not the task's."""
        return _with_places(text, self._every, set())

    def place(self, text: str) -> str:
        """A row, a heading or a title."""
        return _with_places(self._without_sums_that_follow(text), self._every, self._used)

    def typed(self, text: str, field: Target | None) -> str:
        if same := [name for name, value in self._named.items() if plain(value) == plain(text)]:
            self._used.add(same[0])
            return f"${{{same[0]}}}"
        # The rest must come out letter for letter, so here case counts.
        if (templated := _with_places(text, self._named, self._used, 0)) != escaped(text):
            return templated
        name = next((name for name, value in self._typed.items() if value == text), None)
        room = len(self._named) + len(self._typed) < MOST_PARAMETERS
        if name is None and room and text.strip() and not unfit(text):
            name = self._name_for(field)
            self._typed[name] = text
        return f"${{{name}}}" if name else escaped(text)

    def target(self, target: Target, *, listed: bool) -> Target:
        """Outside a list, a button that says what was typed does so by chance."""
        label = self._without_sums_that_follow(target.label)
        return evolve(
            target,
            label=_with_places(label, self._every if listed else self._named, self._used),
            row=tuple(map(self.place, target.row)),
            under=self.place(target.under),
            id=escaped(target.id),
        )

    @property
    def _every(self) -> dict[str, str]:
        return self._named | {name: it for name, it in self._typed.items() if is_name(it)}

    def _without_sums_that_follow(self, text: str) -> str:
        """Another dish has another price, and "Send $20" changes with the sum that is typed."""
        typed = {value_of(it) for it in self._typed.values() if NUMBER.fullmatch(it)} - {None}
        values = self._every.values()
        names = {name: it for name, it in self._every.items() if is_name(it)}
        is_about_a_value = _with_places(text, names, set()) != escaped(text)

        def without(part: str) -> str:
            sums = {found.amount.value for found in find_amounts(part)}
            follows = sums & typed or (sums and is_about_a_value)
            loses_more = has_time(part) or any(
                it in part and it not in steady(part) for it in values
            )
            return steady(part) if follows and is_name(part) and not loses_more else part

        return SEPARATOR.join(map(without, text.split(SEPARATOR)))

    def _name_for(self, field: Target | None) -> str:
        label = (field.label or "".join(field.row[:1])) if field else ""
        words = [it for it in re.findall(r"\w+", plain(label)) if it not in _FILLER]
        stem = next((word[:20] for word in words if NAME.fullmatch(word[:20])), "text")
        names = (stem, *(f"{stem}_{number}" for number in range(2, MOST_PARAMETERS + 2)))
        return next(name for name in names if name not in self._named | self._typed)


def _with_places(
    text: str, values: Mapping[str, str], used: set[str], flags: int = re.IGNORECASE
) -> str:
    names = sorted(values, key=lambda name: -len(values[name]))
    either = "|".join(f"({_as_whole_words(values[name])})" for name in names)
    pieces, done = [], 0
    for found in re.finditer(either, text, flags) if names else ():
        assert found.lastindex
        used.add(name := names[found.lastindex - 1])
        pieces += [escaped(text[done : found.start()]), f"${{{name}}}"]
        done = found.end()
    return "".join([*pieces, escaped(text[done:])])


def _as_whole_words(value: str) -> str:
    before = f"(?<!{_IN_A_WORD})" * bool(re.match(_IN_A_WORD, value[0]))
    after = f"(?!{_IN_A_WORD})" * bool(re.match(_IN_A_WORD, value[-1]))
    return before + re.escape(value) + after
