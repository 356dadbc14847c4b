"""Times in words, in this computer's zone."""

from datetime import date, datetime

from pinky.model.activity import duration

__all__ = ["day_of", "duration", "time_of", "timecode"]


def day_of(at: float, today: date) -> str:
    day = date.fromtimestamp(at)
    if (age := (today - day).days) in (0, 1):
        return "Yesterday" if age else "Today"
    return f"{day:%A}, {day.day} {day:%B}" + (f" {day.year}" if day.year != today.year else "")


def time_of(at: float, *, seconds: bool = False) -> str:
    return datetime.fromtimestamp(at).strftime("%H:%M:%S" if seconds else "%H:%M")


def timecode(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
