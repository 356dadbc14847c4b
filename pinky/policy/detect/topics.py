"""What a line is about, as opposed to what it orders."""

from pinky.policy.detect import lexicon
from pinky.policy.detect.lexicon import NONE, Senses
from pinky.policy.detect.text import fold, tokens

_LONGEST_LINE = 400  # Characters.


def topics_of(line: str) -> Senses:
    entries = [entry for entry, _ in lexicon.topics().phrases(tokens(fold(line[:_LONGEST_LINE])))]
    if len(entries) == 1:
        return entries[0].senses
    return NONE.union(*(entry.opening for entry in entries))
