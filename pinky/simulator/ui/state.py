"""What a widget remembers from one layout to the next."""

from attrs import define


@define(eq=False)
class Scroll:
    offset: int = 0  # In pixels. An offset past the end shows the end.

    def move(self, distance: int, reach: int) -> None:
        self.offset = max(0, min(reach, min(self.offset, reach) + distance))


@define(eq=False)
class TextField:
    hint: str
    password: bool = False
    accepts: str | None = None  # The only characters it takes, as in a number field.
    limit: int = 5000
    text: str = ""
    cursor: int = 0
    all_selected: bool = False

    @property
    def shown(self) -> str:
        return "•" * len(self.text) if self.password else self.text

    def insert(self, typed: str) -> None:
        if self.accepts is not None:
            typed = "".join(character for character in typed if character in self.accepts)
        if typed and self.all_selected:
            self.clear()
        typed = typed[: self.limit - len(self.text)]
        self.text = self.text[: self.cursor] + typed + self.text[self.cursor :]
        self.cursor += len(typed)

    def delete_backward(self) -> None:
        if self.all_selected:
            self.clear()
        elif self.cursor:
            self.cursor -= 1
            self.delete_forward()

    def delete_forward(self) -> None:
        if self.all_selected:
            self.clear()
        self.text = self.text[: self.cursor] + self.text[self.cursor + 1 :]

    def move_to(self, position: int) -> None:
        self.cursor = max(0, min(len(self.text), position))
        self.all_selected = False

    def select_all(self) -> None:
        self.all_selected = bool(self.text)

    def clear(self) -> None:
        self.text = ""
        self.move_to(0)
