"""Counts and sizes in words."""

_GIGABYTE = 10**9


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def tasks_stopped(number: int) -> str:
    return f"Stopped {counted(number, 'task')}." if number else "No task was running."


def free_space(free_bytes: int, total_bytes: int) -> str:
    """In the units of a phone's own settings."""
    return f"{free_bytes / _GIGABYTE:.1f} GB free of {total_bytes / _GIGABYTE:.1f} GB"
