"""The limits that take a minute or gigabytes to reach. Only `--thorough` collects these."""

import time

import pytest

from tests.fuzz.capped import MIB
from tests.support.folders import holding, local_files

pytestmark = pytest.mark.aio


async def test_an_upload_of_2_gib_streams_through_a_quarter_of_that(gateway):
    async def pieces(more):
        for _ in range(2048):
            yield bytes(MIB)
        yield more

    async with holding(gateway) as held:
        assert (await held.request("PUT", "a", content=pieces(b""))).json()["size"] == 2048 * MIB
        await held.request("DELETE", "a")
        past = await held.request("PUT", "a", content=pieces(b"x"))
        assert (past.status_code, "limit of 2 GiB" in past.text) == (413, True)
    assert not local_files(gateway)


async def test_an_adb_command_that_hangs_ends_after_20_s(gateway, phone):
    async with holding(gateway) as held:
        phone.faults.hang.arm("uiautomator")
        assert "timed out after 20 s" in await held.call("phone_observe")


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [("phone_request_approval", {"summary": "Nobody answers"}), ("phone_key", {"key": "back"})],
)
async def test_a_call_answers_in_45_s_though_every_command_hangs(gateway, phone, tool, arguments):
    async with holding(gateway) as held:
        phone.faults.hang.arm("")
        began = time.monotonic()
        result = await held.call(tool, **arguments)
        assert not result.startswith("settled"), result
        assert time.monotonic() - began < 47  # The rest is for the way there and back.
