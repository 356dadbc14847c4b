"""Chatter, a messenger."""

import re
import sys
from functools import partial

from attrs import Factory, define, frozen

from pinky.simulator.apps.app import App, System
from pinky.simulator.ui.fonts import Weight
from pinky.simulator.ui.state import TextField
from pinky.simulator.ui.views import (
    CENTER,
    FILL,
    INK,
    MUTED,
    WHITE,
    View,
    column,
    row,
    scroller,
    text,
)
from pinky.simulator.ui.widgets import (
    app_bar,
    avatar,
    divider,
    icon_button,
    page,
    text_field,
    titled,
)

_BLUE = "#2F6BEF"
_GREY = "#EFF1F7"


@frozen
class Message:
    chat: str
    text: str
    mine: bool = True


@define
class _Chat:
    name: str
    when: str
    messages: list[Message]
    composer: TextField = Factory(lambda: TextField("Message"))


def _chat(name: str, when: str, *turns: str) -> _Chat:
    """The other side speaks first, and then the two take turns."""
    return _Chat(name, when, [Message(name, words, bool(i % 2)) for i, words in enumerate(turns)])


class Chatter(App):
    package = "com.chatter.app"
    name = "Chatter"
    icon = "chat"
    color = _BLUE

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.sent: list[Message] = []
        chats = (
            _chat(
                "Maya",
                "12:24",
                "Are you in the office today?",
                "Yes, until five. Just about to sort out lunch.",
                "Great, I'll bring the prints over this afternoon.",
                "Perfect, thank you!",
                "Does three o'clock work?",
            ),
            _chat(
                "Climbing crew", "11:02", "Thursday at the usual wall?", "I'm in", "See you there"
            ),
            _chat("Dad", "9:15", "The tomatoes are finally red", "Save me a few!"),
            _chat("Theo", "Mon", "Left your charger at the front desk"),
            _chat("Book club", "Sun", "Next up: something under 300 pages, please"),
            _chat("Priya", "Sat", "How was the trip?", "Rainy, and wonderful", "Photos, please"),
        )
        self._chats = {chat.name: chat for chat in chats}

    @property
    def chats(self) -> list[str]:
        return list(self._chats)

    def receive(self, name: str, words: str) -> None:
        """Deliver a message, in a new conversation if need be."""
        chat = self._chats.setdefault(name, _chat(name, "Now"))
        chat.messages.append(Message(name, words, mine=False))

    def show(self, name: str) -> None:
        self.system.launch(self)
        self.restart()
        self._open(self._chats[name])

    def first_page(self) -> View:
        rows = map(self._chat_row, self._chats.values())
        title = text("Chatter", 30, Weight.BOLD, color=_BLUE, padding=(20, 18, 20, 10), id="title")
        return page(title, scroller(self.scroll, *rows, id="conversation_list"))

    def _chat_row(self, chat: _Chat) -> View:
        return row(
            avatar(chat.name, 54),
            titled(chat.name, chat.messages[-1].text, ids=("name", "snippet")),
            text(chat.when, 13, color=MUTED, id="timestamp"),
            id="conversation",
            on_tap=partial(self._open, chat),
            on_long_press=partial(
                self.confirm,
                "Delete this conversation?",
                f"Your messages with {chat.name} will be gone for good.",
                "Delete",
                partial(self._chats.pop, chat.name, None),
            ),
            height=78,
            padding=(20, 0),
            gap=14,
        )

    def _chat_page(self, chat: _Chat) -> View:
        day = text("Today", 12, Weight.MEDIUM, color=MUTED, width=FILL, height=36, gravity=CENTER)
        send = partial(self._send, chat)
        composer = row(
            text_field(
                chat.composer, id="composer", submits="Send", radius=27, fill=_GREY, outline=""
            ),
            icon_button("send", "Send", send, id="btn_send", color=WHITE, fill=_BLUE),
            id="compose_bar",
            padding=(12, 8),
            gap=8,
        )
        return page(
            app_bar(chat.name, row(avatar(chat.name, 38), width=50), back=self.back),
            divider(),
            scroller(
                self.scroll,
                day,
                *map(self._bubble, chat.messages),
                id="message_list",
                padding=(14, 8),
                gap=8,
                gravity=(0, 1),
            ),
            composer,
        )

    def _open(self, chat: _Chat) -> None:
        self.go(partial(self._chat_page, chat))
        self.scroll.offset = sys.maxsize

    def _send(self, chat: _Chat) -> None:
        if words := chat.composer.text.strip():
            message = Message(chat.name, words)
            chat.messages.append(message)
            self.sent.append(message)
            chat.composer.clear()
            self.scroll.offset = sys.maxsize

    def _bubble(self, message: Message) -> View:
        mine, link = message.mine, re.search(r"https?://\S+", message.text)
        words = text(
            message.text,
            id="message_text",
            on_tap=partial(self.system.open_link, link[0]) if link else None,
            lines=40,
            padding=(16, 10),
            radius=21,
            fill=_BLUE if mine else _GREY,
            color=WHITE if mine else _BLUE if link else INK,
        )
        margin = (72, 0, 0, 0) if mine else (0, 0, 72, 0)
        return column(words, gravity=(float(mine), 0), padding=margin)
