import pytest

from pinky.drivers.android.adb.tracker import Transport
from pinky.drivers.android.attaching.identity import identity_of, presumed_id


def identity(serial, *, via="usb-1", android_id="5f0c", device_name=""):
    return identity_of(
        Transport(id=1, serial=via, state="device"),
        {"ro.serialno": serial, "ro.product.model": "SM-S921B", "ro.build.version.sdk": "34"},
        android_id=android_id,
        device_name=device_name,
    )


def test_a_real_serial_is_the_id_over_any_transport():
    assert identity("R5CX10AB", via="10.0.0.7:41002").id == "R5CX10AB"


@pytest.mark.parametrize(
    "serial",
    ["", "unknown", "0123456789ABCDEF", "0123456789", "123456789ABCDEF", "0000000", "EMULATOR35X4"],
)
def test_phones_with_a_placeholder_serial_are_known_by_their_android_id(serial):
    assert identity(serial).id == identity(serial, via="10.0.0.7:5555").id
    assert identity(serial).id != identity(serial, android_id="77aa").id


def test_copies_of_one_emulator_are_different_phones():
    first, second = (identity("EMULATOR35X4", via=f"emulator-{port}") for port in (5554, 5556))
    assert first.id != second.id


def test_phones_that_say_nothing_of_themselves_are_never_merged():
    first, second = (identity("", android_id="", via=f"10.0.0.{n}:5555") for n in (7, 8))
    assert first.id != second.id


@pytest.mark.parametrize(
    "device_name, name",
    [("", "SM-S921B"), ("Kitchen phone", "Kitchen phone"), ("a\n\x1b[2Jb", "a [2Jb")],
)
def test_the_name_is_one_printable_line_and_falls_back_to_the_model(device_name, name):
    assert identity("R5CX10AB", device_name=device_name).name == name


@pytest.mark.parametrize(
    "serial",
    ["SIM1", "adb-SIM1-abc._adb-tls-connect._tcp", "adb-SIM1-abc (2)._adb-tls-connect._tcp"],
)
def test_a_phone_that_cannot_be_asked_is_known_by_the_serial_adb_shows(serial):
    assert presumed_id(Transport(id=1, serial=serial, state="offline")) == "SIM1"


@pytest.mark.parametrize(
    "properties, virtual",
    [
        ({"ro.boot.qemu": "1"}, True),
        ({"ro.kernel.qemu": "1"}, True),
        ({"ro.hardware": "cutf_cvm"}, True),
        ({"ro.kernel.qemu": "0", "ro.hardware": "qcom", "ro.product.model": "Emulator"}, False),
    ],
)
def test_only_its_boot_properties_make_a_phone_virtual(properties, virtual):
    transport = Transport(id=1, serial="emulator-5554", state="device")
    assert identity_of(transport, properties, android_id="", device_name="").virtual is virtual
