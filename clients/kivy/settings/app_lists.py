"""One of the rules file's lists of apps, under the names that the phones give them."""

from collections.abc import Callable

from pinky.client.person.desk import Values
from pinky_console.kit import View
from pinky_console.settings.controls import listing
from pinky_console.settings.remote import Feed


def app_list(policy: Feed, key: str, mark: str, row: Callable[[Values], View], empty: str) -> View:
    """The phones' apps that have `mark`, then the entries under `key` that name none of them."""

    def select(installed: list[Values]) -> list[Values]:
        found = [each for each in installed if each[mark]]
        known = {each[part].casefold() for each in found for part in ("id", "name")}
        rest = [
            {"id": each, "name": each, "categories": []}
            for each in policy.value[key]
            if each.casefold() not in known
        ]
        return [*sorted(found, key=lambda each: each["name"].casefold()), *rest]

    def lists(installed: Feed) -> View:
        def of(_: object) -> View:
            installed.reload()
            return listing(installed, select, row, empty)

        return policy.part(lambda it: (it[key], it["revision"]), of)

    return Feed(policy.remote, "apps.list", lists, seldom=True)
