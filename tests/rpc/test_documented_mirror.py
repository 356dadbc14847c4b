import re
from pathlib import Path

import pytest
from PIL import Image

from pinky.model.geometry import Rect
from pinky.model.inputs import Key
from pinky.model.steering import Button
from tests.support.browser import browser, page
from tests.support.gateway import PASSPHRASE, eventually
from tests.support.wire import pair

__all__ = ["browser", "page"]

PROTOCOL = (Path(__file__).parents[2] / "docs/clients/protocol-mirror.md").read_text("utf-8")
OPEN = """(passphrase) => {
  %s
  const socket = new WebSocket(`ws://${location.host}/rpc`);
  const unlock = { jsonrpc: "2.0", id: 1, method: "session.unlock", params: { passphrase } };
  window.shown = document.createElement("canvas");
  socket.onopen = () => socket.send(JSON.stringify(unlock));
  socket.onmessage = ({ data }) => {
    if (typeof data === "string" && JSON.parse(data).id === 1)
      mirror(socket, "SIM1", window.shown, console.error);
  };
}"""
IS_RED = """() => {
  const [red, green] = window.shown.getContext("2d").getImageData(180, 600, 1, 1).data;
  return red > 200 && green < 50;
}"""


def test_every_key_is_documented():
    assert [name for name in (*Key, *Button) if f"`{name}`" not in PROTOCOL] == []


@pytest.mark.aio
async def test_the_example_draws_a_phone_with_webcodecs(fast_gateway, phone, page):
    url, tab = fast_gateway.status["web_url"], page.page
    ((name, value),) = (await pair(fast_gateway)).cookies.items()
    await tab.context.add_cookies([{"name": name, "value": value, "url": url}])
    await tab.goto(url)

    await tab.evaluate(OPEN % re.search(r"```js\n(.*?)```", PROTOCOL, re.S)[1], PASSPHRASE)
    assert not await tab.evaluate(IS_RED)
    phone.game.show(Image.new("RGB", (9, 20), "red"), Rect(0, 0, 1, 1))

    await eventually(lambda: tab.evaluate(IS_RED))
