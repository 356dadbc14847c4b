"""Which categories an app belongs to."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from attrs import frozen

from pinky.model.phones import App
from pinky.yamlfile import parse_yaml

CATEGORIES = ("finance", "passwords", "messaging", "store", "dialer")

_SAYS_FINANCE = re.compile(
    r"bank|banc[ao]|banque|wallet|securities|remittance|\bpay|pay\b"
    r"|банк|кошел[её]к"
    r"|银行|銀行|钱包|錢包|证券|證券|証券|汇款|匯款|送金|支付|ウォレット|バンク|ペイ(?!ン)"
    r"|은행|뱅크|뱅킹|지갑|월렛|증권|송금|페이(?![스지])"
)


@frozen
class Catalog:
    patterns: Mapping[str, tuple[str, ...]]  # By category, in lower case.

    def categories_of(self, app: App) -> frozenset[str]:
        app_id = app.id.casefold()
        listed = frozenset(
            category
            for category, patterns in self.patterns.items()
            if any(_covers(pattern, app_id) for pattern in patterns)
        )
        if not listed and _SAYS_FINANCE.search(_words(f"{app.name} {app.id}")):
            return frozenset({"finance"})
        return listed


@cache
def bundled_catalog() -> Catalog:
    file = parse_yaml("apps.yaml", (files("pinky.policy") / "apps.yaml").read_bytes())
    categories = file.fields(["version", "categories"])["categories"].fields(CATEGORIES)
    return Catalog(
        {
            category: tuple(item.text().casefold() for item in entries.items())
            for category, entries in categories.items()
        }
    )


def _covers(pattern: str, app_id: str) -> bool:
    return app_id.startswith(pattern[:-1]) if pattern.endswith("*") else app_id == pattern


def _words(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_\d]", " ", unicodedata.normalize("NFKC", text))
    return spaced.casefold()
