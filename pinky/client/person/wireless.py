"""Waits for an iPhone to take up an offer to pair."""

from collections.abc import Awaitable, Callable
from typing import Any


async def await_iphone(call: Callable[..., Awaitable[Any]], show: Callable[[str], None]) -> str:
    """Return its id. `show` gets the code for the person to type into it."""
    shown = None
    while True:  # The gateway refuses once the offer has ended.
        news = await call("wireless.await_scan", platform="ios", seconds=1)
        if news["device"]:
            return str(news["device"])
        if news.get("code", shown) != shown:
            show(shown := news["code"])
