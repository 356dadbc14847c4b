"""A whole gateway with encrypt_history, and the commands that go with it."""

import base64
import secrets
import tempfile

import pytest

from tests.support.gateway import eventually

pytestmark = pytest.mark.aio

ON_SCREEN = "Chicken rice"
PICTURES = (b"WEBPVP8", b"ftyp")


async def download(person, task, format):
    begun, data, done = await person.call("history.download", id=task, format=format), b"", False
    while not done:
        piece = await person.call("downloads.read", download=begun["download"])
        data, done = data + base64.b64decode(piece["data"]), piece["done"]
    return data
