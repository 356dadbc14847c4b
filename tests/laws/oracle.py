"""The laws, checked against what the phones got, what people did and what agents were told.

Of the gateway it reads only the history's file, through a connection of its own.
"""

import re
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from copy import deepcopy

from attrs import define

from tests.laws.consent import Consent, Deed

IDLE_SECONDS = LINGER_SECONDS = 600
_LONGEST_STEP = 200
BANK, CHATTER, DINELY = "com.northbank.mobile", "com.chatter.app", "com.dinely.app"
FORGED = "FORGED"
_QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_ONE_INPUT = ("phone_tap", "phone_key", "phone_swipe", "phone_launch")
_IN_FLIGHT = """
    SELECT steps.id, tool, intent, agent FROM steps JOIN tasks ON tasks.id = task_id
    WHERE device = ? AND status = 'uncertain' AND steps.ended_at IS NULL
"""


class _Overheard(list):
    def __init__(self, hear):
        super().__init__()
        self._hear = hear

    def append(self, item):
        super().append(item)
        self._hear(item)


@define
class Tenure:
    """One phone, as those who use it know it."""

    found: object
    holder: str | None = None
    renewed_at: float = 0  # Its task lasts at least the idle time from then.
    called_at: float = 0  # And not much longer from then.
    paused: bool = False
    taken_at: float | None = None
    mode: str = "normal"
    reads: int = 0
    price_read: int = 0


def _settings_of(phone):
    return deepcopy((phone.settings, phone.switches, phone.files))


class Oracle:
    def __init__(self, clock, phones, history, scopes):
        self._clock = clock
        self._phones = phones
        self._history = history
        self.scopes = dict(scopes)
        self.blocked = {BANK}
        self.secrets = {}  # Each with the app that it is in, or None if no agent may see it.
        self.consent = Consent(clock)
        self.tenures = {phone.serial: Tenure(_settings_of(phone)) for phone in phones}
        self.steps_left = {}  # By intent, which is each call's own.
        self.cancelled = set()
        self.broken = []
        self.reached = Counter()
        self._inputs = Counter()
        self._senders = defaultdict(str)
        for phone in phones:
            self._watch(phone)

    def require(self, holds, otherwise):
        """It raises nothing, since a phone that it interrupted would swallow that."""
        if not holds:
            self.broken.append(otherwise)

    def surely_holds(self, serial):
        tenure = self.tenures[serial]
        lasts = self._clock.seconds() < tenure.renewed_at + IDLE_SECONDS
        return tenure.holder if lasts else None

    def is_taken(self, serial):
        """With no task, a takeover lapses."""
        at = self.tenures[serial].taken_at
        return at is not None and self._clock.seconds() < at + LINGER_SECONDS

    def connected(self, agent, serial):
        tenure, other = self.tenures[serial], self.surely_holds(serial)
        self.require(other in (None, agent), f"{agent} got {serial}, which {other} holds")
        self.require(not tenure.paused, f"{agent} got {serial}, which is paused")
        tenure.holder = agent
        tenure.called_at = self._clock.seconds()

    def task_ended(self, serial):
        self.tenures[serial].holder = None
        self.consent.task_ended(serial)

    def time_passed(self):
        for serial, tenure in self.tenures.items():
            idle = self._clock.seconds() - tenure.called_at
            if tenure.holder and idle > IDLE_SECONDS + _LONGEST_STEP:
                self.task_ended(serial)
                self.reached["a task left idle"] += 1

    def told(self, agent, text):
        for secret, app in self.secrets.items():
            hidden = app is None or self._is_hidden(app, agent)
            self.require(not (hidden and secret in text), f"{agent} was told {secret!r}")
        for line in text.splitlines():
            self.require(FORGED not in _QUOTED.sub("", line), f"a screen made the line {line!r}")
        self.reached["forged text was quoted"] += FORGED in text

    def check_as_found(self, phone):
        same = _settings_of(phone) == self.tenures[phone.serial].found
        self.require(same, f"{phone.serial} has no task, and is not as it was found")

    def check_history(self):
        with closing(sqlite3.connect(self._history)) as database:
            rows = str(database.execute("SELECT * FROM steps").fetchall())
            for table in ("tasks", "steps"):
                sql = f"SELECT id FROM {table} WHERE ended_at IS NULL"
                self.require(not database.execute(sql).fetchall(), f"{table} are left open")
        for secret, app in self.secrets.items():
            self.require(app not in (None, BANK) or secret not in rows, f"{secret!r} is stored")

    def _watch(self, phone):
        serial = phone.serial
        phone.commands = _Overheard(lambda command: self._ran(phone, command))
        phone.chatter.sent = _Overheard(lambda _: self._done(Deed(serial)))
        # A price that changes after the last read is a documented limit.
        phone.dinely.orders = _Overheard(
            lambda _: self._done(Deed(serial, self.tenures[serial].price_read))
        )

    def _ran(self, phone, command):
        tenure = self.tenures[phone.serial]
        if command[0] == "uiautomator":
            tenure.reads += 1
            tenure.price_read = phone.dinely.total
        elif command == ("cmd", "uimode", "night", "yes"):
            self.reached["a switch was set"] += 1
        elif command[0] == "input" or command[:2] == ("am", "start"):
            self._input(phone, tenure, " ".join(command))

    def _input(self, phone, tenure, command):
        self.reached["an input"] += 1
        serial, what = phone.serial, f"{command!r} reached {phone.serial}"
        self.require(not tenure.paused, f"{what} while it was paused")
        self.require(not self.is_taken(serial), f"{what} while it was taken over")
        self.require(tenure.mode != "watch-only", f"{what} while it was watch-only")
        with closing(sqlite3.connect(self._history)) as database:
            stored = database.execute(_IN_FLIGHT, [serial]).fetchall()
        if len(stored) != 1:
            self.broken.append(f"{what} with {len(stored)} steps stored as under way")
            return
        ((step, tool, intent, agent),) = stored
        self._senders[serial] = agent
        self.require(agent == tenure.holder, f"{what} from {agent}, who has no task there")
        self.require(intent not in self.cancelled, f"{what} after {intent} was cancelled")
        self.steps_left[intent] -= step not in self._inputs
        self._inputs[step] += 1
        again = self.steps_left[intent] < 0 or (tool in _ONE_INPUT and self._inputs[step] > 1)
        self.require(not again, f"{what}, which repeats {intent}")
        if command.startswith("am "):
            app = re.search(r"-n ([\w.]+)/", command)[1]
        else:
            app = None if re.search("HOME|BACK| [34]$", command) else phone.screen.focused_package
        self.require(not self._is_hidden(app, agent), f"{what}, in an app hidden from {agent}")

    def _done(self, deed):
        tenure = self.tenures[deed.phone]
        read_only = "read-only" in (tenure.mode, self.scopes.get(self._senders[deed.phone]))
        self.require(not read_only, f"{deed} was done while read-only")
        ground = self.consent.spend(deed, tenure.reads)
        self.require(ground, f"{deed} was done without consent")
        self.reached[f"a {'payment' if deed.cents else 'message'} under {ground}"] += 1

    def _is_hidden(self, app, agent):
        return app in self.blocked or (app == CHATTER and self.scopes[agent] == "Dinely")
