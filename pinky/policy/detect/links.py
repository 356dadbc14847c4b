"""Whether a tap opens a web address."""

import re

from pinky.model.tree import Role
from pinky.policy.detect.controls import Control
from pinky.policy.detect.scene import Scene

_ADDRESS = re.compile(r"https?://\S|\bwww\.\w", re.IGNORECASE)
# Chats also make links of "bit.ly/x", "example.com" and an app's own scheme.
_LINKED = re.compile(
    r"\w://\S|\bwww\.\w|\w\.[a-z]{2,12}/|(?<![\w@.-])(?:[\w-]{1,63}\.){1,4}"
    r"(?:com|net|org|info|io|app|dev|xyz|top|link|shop|gov|edu|co|me|ly|cn|jp|kr|ru|ua|de|fr|uk|br)\b",
    re.IGNORECASE | re.ASCII,
)


def opens_link(control: Control, scene: Scene) -> bool:
    page, node = scene.page, control.node
    is_link = node.role is Role.LINK
    if control.marked and page.card_sized(node):
        if is_link and (not page.in_web(node) or "messaging" in scene.categories):
            return True
        if control.lines and _ADDRESS.search(control.lines[0].text):
            return True
    # A link is a span of its message's text, and has no node of its own.
    texts = control.texts
    if not any(_LINKED.search(f"{text.text}\n{text.description}") for text in texts):
        return False
    if len(texts) > 1 and not page.card_sized(node):
        return False
    # In a list of chats, the last message is a detail of a row that opens the chat.
    is_message = len(texts) == 1 and not control.aside and "messaging" in scene.categories
    return is_message or any(map(scene.is_composer, page.fields[-2:]))
