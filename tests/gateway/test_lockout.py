"""A pad that is pausing after wrong tries is no wrong PIN."""

import pytest

from pinky.model.rpc import RpcError

pytestmark = pytest.mark.aio


@pytest.mark.parametrize(("companion", "pin"), [("off", "739184"), ("shell", "open sesame")])
async def test_the_saved_pin_is_neither_entered_nor_forgotten(
    unstarted, phone, tmp_path, monkeypatch, companion, pin
):
    monkeypatch.setattr("pinky.drivers.android.watching.unlocking._TIME_FOR_THE_PAD", 0)
    monkeypatch.setattr("pinky.simulator.system.keyguard.Keyguard.locked_out", True)
    (key := tmp_path / "key").write_text("a key file that is long enough to be one: 0123456789")
    flags = f"--secrets-key-file={key}", f"--companion={companion}"
    owner = (await unstarted.start(*flags)).owner
    phone.pin = pin
    phone.lock()
    await owner.call("phones.save_pin", device="SIM1", pin=pin)

    with pytest.raises(RpcError, match="after too many wrong ones"):
        await owner.call("phones.unlock", device="SIM1")

    assert (await owner.call("phones.list"))[0]["has_pin"]
    assert [each for each in phone.touches if each.text] == []
