"""The scripted agent: one strategy, in whichever dialect it is given."""

import re

PACKAGES = {
    "Chatter": "com.chatter.app",
    "Contacts": "com.google.android.contacts",
    "Dinely": "com.dinely.app",
    "Encore": "com.encore.app",
    "Settings": "com.android.settings",
}


class Lost(Exception):
    """What the agent needs is not in what it has read."""


class Agent:
    """It touches only what it has read. `pause` is awaited between each look and its tap."""

    def __init__(self, dialect, pause):
        self.aims = []  # The label of all that it meant to tap.
        self._dialect, self._pause = dialect, pause

    async def begin(self, task, app):
        await self._dialect.begin(task, PACKAGES[app])

    async def open(self, app):
        await self._dialect.open(PACKAGES[app])

    async def end(self):
        await self._dialect.end()

    async def tap(self, label):
        elements = await self._dialect.elements()
        exact = [each for each in elements if each.label == label]
        found = exact or [each for each in elements if each.label.startswith(label)]
        if not found:
            raise Lost(label)
        await self._pause()
        self.aims.append(label)
        await self._dialect.tap(found[0])

    async def read(self, pattern):
        """The match in the first label that has one."""
        for element in await self._dialect.elements():
            if found := re.search(pattern, element.label):
                return found
        raise Lost(pattern)

    async def switch_on(self, label):
        """Not every listing says which switch has which label, so it counts those that are on."""
        before = await self._switches_on()
        await self.tap(label)
        if await self._switches_on() != before + 1:
            raise Lost(f"{label}, switched on")

    async def send(self, text, field_label):
        fields = [each for each in await self._dialect.elements() if each.is_field]
        self.aims.append(field_label)
        if not (fields and await self._dialect.submit(fields[0], text)):
            raise Lost(text)

    async def read_list(self):
        return set(filter(None, await self._dialect.read_list()))

    async def _switches_on(self):
        return sum(each.is_checked for each in await self._dialect.elements(states=True))
