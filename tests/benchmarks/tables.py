"""Prints figures as the manual has them, so that they can be pasted in."""

from statistics import median, quantiles


def table(heads, *rows, end="\n\n"):
    lines = [line(heads), "|---" * len(heads) + "|", *map(line, rows)]
    print(*lines, sep="\n", end=end, flush=True)


def line(cells):
    return "|" + "|".join(f" {cell} " if cell != "" else " " for cell in cells) + "|"


def spread(seconds, unit=" ms"):
    """The median in milliseconds, with the 90th centile in brackets."""
    return f"{1000 * median(seconds):.1f}{unit} ({1000 * quantiles(seconds, n=10)[-1]:.1f})"


def megabytes(size, decimals=0):
    return f"{size / 1e6:.{decimals}f} MB"
