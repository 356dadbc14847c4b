"""Values as people write them and as wheels show them, compared by digits and letters."""

import re
import unicodedata
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from attrs import frozen

LONGEST_VALUE = 200


class Unit(StrEnum):
    YEAR = "year"
    MONTH = "month"
    DAY = "day"
    HOUR = "hour"
    MINUTE = "minute"
    SECOND = "second"
    PERIOD = "period"  # AM or PM.


def fold(text: str) -> str:
    """Case, width, and the accents of Latin letters do not count."""
    apart = unicodedata.normalize("NFKD", text[:LONGEST_VALUE].casefold())
    bare = re.sub("(?<=[a-z])[\u0300-\u036f]+|[\u200b-\u200f\u202a-\u202e'’]", "", apart)
    return " ".join(unicodedata.normalize("NFC", bare).replace("−", "-").split())


_NAMES = {
    Unit.YEAR: "year years yr jahr annee ano anno год 年 년",
    Unit.MONTH: "month months monat mois mes mese месяц 月 월",
    Unit.DAY: "day days st nd rd th tag jour dia giorno день 日 号 號 일",
    Unit.HOUR: "h hr hrs hour hours oclock uhr std stunde stunden heure heures hora horas ora ore "
    "ч час часа часов 时 時 点 點 小时 小時 時間 시 시간",
    Unit.MINUTE: "m min mins minute minutes minuten minuto minutos minuti мин 分 分钟 分鐘 분",
    Unit.SECOND: "s sec secs second seconds sek sekunden seg segundos secondes secondi сек 秒 초",
}
UNITS = {fold(name): unit for unit, names in _NAMES.items() for name in names.split()}
_PERIODS = {
    **dict.fromkeys(("上午", "午前", "早上", "오전"), "am"),
    **dict.fromkeys(("下午", "午後", "晚上", "오후"), "pm"),
}
_MONTHS = [
    fold(names).split()
    for names in (
        "january januar janvier enero gennaio janeiro januari январь января 一月",
        "february februar février febrero febbraio fevereiro februari февраль февраля 二月",
        "march märz mars marzo março maart март марта 三月",
        "april avril abril aprile апрель апреля 四月",
        "may mai mayo maggio maio mei май мая 五月",
        "june juni juin junio giugno junho июнь июня 六月",
        "july juli juillet julio luglio julho июль июля 七月",
        "august août agosto augustus август августа 八月",
        "september septembre septiembre settembre setembro сентябрь сентября 九月",
        "october oktober octobre octubre ottobre outubro октябрь октября 十月",
        "november novembre noviembre novembro ноябрь ноября 十一月",
        "december dezember décembre diciembre dicembre dezembro декабрь декабря 十二月",
    )
]
_PLACE_IN_LIST = re.compile(r", \d+ of \d+$")
_PERIOD = re.compile(rf"(?<![a-z])([ap])\.? ?m(?![a-z])\.?|{'|'.join(_PERIODS)}")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:([,. ])\d{3})(?:\1\d{3})*(?!\d)")
_TOKEN = re.compile(r"((?<![\w:])-(?=\d))?(\d+(?:[.,]\d+)?)|[^\W\d_]+|[%$€£¥₹+#]|(?<=[a-z])-$")


@frozen
class Value:
    numbers: tuple[Fraction, ...]
    words: tuple[str, ...]  # A unit goes by one name, however it was written.

    @property
    def rank(self) -> Fraction | None:
        return self.numbers[0] if len(self.numbers) == 1 else None

    @property
    def unit(self) -> Unit | None:
        if not self.numbers:
            return Unit.PERIOD if self.words in (("am",), ("pm",)) else None
        named = len(self.numbers) == len(self.words) == 1
        return UNITS.get(self.words[0]) if named else None

    def is_shown_by(self, text: str) -> bool:
        """A number needs no unit, on either side. Units that both sides give must agree."""
        shown = value_of(text)
        if not self.numbers:
            return bool(self.words) and self == shown
        if len(self.numbers) == 2 and self.words == () and shown.words in (("am",), ("pm",)):
            return self.numbers in (shown.numbers, _on_24_hours(shown))
        agree = not shown.words or set(self.words) <= set(shown.words)
        return self.numbers == shown.numbers and agree


@lru_cache(maxsize=256)
def value_of(text: str) -> Value:
    plain = with_periods(_PLACE_IN_LIST.sub("", fold(text)))
    if month := month_of(plain.rstrip(".")):
        return Value((Fraction(month),), (Unit.MONTH,))
    plain = _GROUPED.sub(lambda found: found[0].replace(found[1], ""), plain)
    numbers, words = [], []
    for token in _TOKEN.finditer(plain):
        if token[2]:
            numbers.append(Fraction(token[0].replace(",", ".")))
        else:
            words.append(token[0])
    if numbers:
        words = [UNITS.get(word, word) for word in words]
    return Value(tuple(numbers), tuple(words or ([plain] if plain and not numbers else [])))


def with_periods(plain: str) -> str:
    """With " am " or " pm " for each way to write them."""
    return _PERIOD.sub(lambda it: f" {_PERIODS.get(it[0]) or it[1] + 'm'} ", plain).strip()


def month_of(word: str) -> int | None:
    """By a name in full, or by its first three or four letters."""
    fitting = [
        number
        for number, names in enumerate(_MONTHS, 1)
        if word in names or (len(word) in (3, 4) and any(it.startswith(word) for it in names))
    ]
    return fitting[0] if len(fitting) == 1 else None


def _on_24_hours(time: Value) -> tuple[Fraction, ...]:
    return tuple(
        number if place else number % 12 + 12 * (time.words == ("pm",))
        for place, number in enumerate(time.numbers)
    )
