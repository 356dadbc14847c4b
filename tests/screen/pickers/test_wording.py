from datetime import date, time

import pytest

from pinky.screen.pickers.moments import date_of, seconds_of, time_of
from pinky.screen.pickers.wording import value_of

SAME = [
    ("5", "05"), ("5", "5 min"), ("5 min", "5"), ("5 minutes", "05 min"), ("５", "5"), ("5", "٥"),
    ("7", "7 o’clock"), ("pm", "P.M."), ("PM", "下午"), ("AM", "午前"), ("March", "Mar"),
    ("March", "3月"), ("3", "März"), ("March", "三月"), ("Sept", "septembre"), ("2027", "2027年"),
    ("9th", "9日"), ("1000", "$1,000"), ("1.5", "1,50 kg"), ("cote d'ivoire", "Côte d’Ivoire"),
    ("Harp", "Harp, 3 of 8"), ("19:30", "7:30 PM"), ("-5", "−5°"), ("🍎", "🍎"),
]  # fmt: skip
DIFFERENT = [
    ("5", "15"), ("5", "50"), ("5", "-5"), ("15", "1.5"), ("AM", "PM"), ("5 min", "5 hours"),
    ("Bell", "Bells"), ("$5", "€5"), ("A+", "A-"), ("C", "C#"), ("June", "July"), ("5", ""),
    ("7:30 AM", "7:30 PM"), ("19:30", "7:30 AM"), ("🍎", "🍐"), ("March", "3 min"),
]  # fmt: skip


def test_values_are_compared_by_digits_and_letters():
    assert [pair for pair in SAME + DIFFERENT if value_of(pair[0]).is_shown_by(pair[1])] == SAME


@pytest.mark.parametrize(
    ("read", "meant", "texts"),
    [
        (time_of, time(19, 30), "19:30|7:30 PM|7.30pm|１９：３０|下午7:30|午後7時30分|19h30"),
        (time_of, time(0), "12 AM|0:00|midnight|12:00 a.m."),
        (time_of, time(12), "12 pm|12:00|noon"),
        (time_of, None, "7|24:00|13:00 PM|7:60|5 min|19:30:15"),
        (date_of, date(2027, 3, 9), "2027-03-09|2027/3/9|March 9th, 2027|9 mars 2027|2027年3月9日"),
        (date_of, None, "03/09/2027|2027-02-29|2027-13-01|March 2027|0000-01-01"),
        (
            seconds_of,
            5400,
            "90 min|1 h 30 min|1h30m|1.5 hours|1 hour and 30 minutes|1:30|1小时30分",
        ),
        (seconds_of, None, "90|5 km|5 min later|-5 min"),
    ],
)
def test_times_dates_and_durations_are_read_as_people_write_them(read, meant, texts):
    assert {text: read(text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), meant)
