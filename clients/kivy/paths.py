"""Where the console saves a file."""

import os
from itertools import count
from pathlib import Path

from pinky.model.files import numbered


def free_path(folder: Path, name: str) -> Path:
    """With a number in the name, if that is taken."""
    paths = (folder / numbered(name, number) for number in count())
    return next(each for each in paths if not os.path.lexists(each))
