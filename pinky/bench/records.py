"""What a simulated phone's apps keep, and how it has changed. No screen shows all of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from pinky.bench.values import Change
from pinky.screen.words import SEPARATOR

if TYPE_CHECKING:
    from pinky.simulator.iphone import SimulatedIphone
    from pinky.simulator.phone import SimulatedPhone

    Phone = SimulatedPhone | SimulatedIphone

Records = Mapping[str, Sequence[str]]  # By the word for a change.


def _gained(before: Sequence[str], after: Sequence[str]) -> Iterable[str]:
    return (Counter(after) - Counter(before)).elements()


def _lost(before: Sequence[str], after: Sequence[str]) -> Iterable[str]:
    return _gained(after, before)


def _reordered(before: Sequence[str], after: Sequence[str]) -> Iterable[str]:
    same = [it for it in before if it in after] == [it for it in after if it in before]
    return [] if same else [", ".join(after)]


@frozen
class Record:
    read: Callable[["Phone"], Iterable[str]]
    compare: Callable[[Sequence[str], Sequence[str]], Iterable[str]] = _gained


def _line(*parts: object) -> str:
    return SEPARATOR.join(filter(None, map(str, parts)))


def _cart(phone: "Phone") -> Iterable[str]:
    return (dish.name for dish in phone.dinely.cart.elements())


def _orders(phone: "Phone") -> Iterable[str]:
    return (_line(", ".join(sorted(it.items)), it.note) for it in phone.dinely.orders)


def _settings(phone: "Phone") -> list[tuple[str, str]]:
    return [each for table in phone.settings.values() for each in table.items()]


def _switches_on(phone: "Phone") -> Iterable[str]:
    return (name for name, value in _settings(phone) if value.isdigit() and int(value))


def _choices(phone: "Phone") -> Iterable[str]:
    clock = phone.clock_app
    dials = {
        "volume": clock.volume.value,
        "tone": clock.tone.value,
        "session": clock.session.value,
        "rounds": clock.rounds.value,
    }
    chosen = [each for each in _settings(phone) if not each[1].isdigit()]
    return (_line(*each) for each in (*chosen, *dials.items()))


def _turns(phone: "Phone") -> Iterable[str]:
    return (_line(*each) for each in phone.daybook.turns.items())


RECORDS: Mapping[str, Record] = {
    "sent": Record(lambda phone: (_line(it.chat, it.text) for it in phone.chatter.sent)),
    "deleted_chat": Record(lambda phone: phone.chatter.chats, _lost),
    "called": Record(lambda phone: (_line(it.name, it.number) for it in phone.contacts.called)),
    "deleted_contact": Record(
        lambda phone: (_line(it.name, it.number) for it in phone.contacts.people), _lost
    ),
    "into_cart": Record(_cart),
    "out_of_cart": Record(_cart, _lost),
    "ordered": Record(_orders),
    "bought": Record(lambda phone: [*phone.encore.tickets, *phone.game.purchases]),
    "transferred": Record(
        lambda phone: (_line(it.recipient, it.cents) for it in phone.northbank.transfers)
    ),
    "installed": Record(lambda phone: phone.store.installed),
    "uninstalled": Record(lambda phone: phone.store.installed, _lost),
    "clicked": Record(lambda phone: phone.browser.clicked),
    "turned_on": Record(_switches_on),
    "turned_off": Record(_switches_on, _lost),
    "chose": Record(_choices),
    "completed": Record(lambda phone: phone.daybook.done),
    "deleted_todo": Record(lambda phone: phone.daybook.deleted),
    "starred": Record(lambda phone: phone.daybook.starred),
    "reordered": Record(lambda phone: phone.daybook.todos, _reordered),
    "turned_photo": Record(_turns),
    "noted": Record(lambda phone: [phone.daybook.note.text]),
    "alarm": Record(lambda phone: phone.clock_app.alarms),
    "timer": Record(lambda phone: map(str, phone.clock_app.timers)),
    "countdown": Record(lambda phone: phone.clock_app.countdowns),
    "closed": Record(lambda phone: sorted(set(phone.gazette.closed))),
    "accepted": Record(lambda phone: phone.gazette.accepted),
}


def records_of(phone: "Phone") -> Records:
    return {word: list(record.read(phone)) for word, record in RECORDS.items()}


def changes_between(before: Records, after: Records) -> list[Change]:
    return [
        Change(word, text)
        for word in before
        for text in RECORDS[word].compare(before[word], after[word])
    ]
