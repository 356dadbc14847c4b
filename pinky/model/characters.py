"""JSON, Android and iOS can all give half of a character, which UTF-8 cannot hold."""


def whole_characters(text: str) -> str:
    """Joins the halves that belong together, and replaces any other with U+FFFD."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
