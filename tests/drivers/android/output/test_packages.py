import pytest

from pinky.drivers.android.output.packages import parse_home, parse_launchable

MATCH = "priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=true"


def test_each_package_is_launched_by_its_first_icon():
    components = ["org.example.mail/.Inbox$Alias", "org.example.mail/.Tasks", "a.b/c.d.Main"]
    listing = "3 activities found:\n" + "".join(
        f"  Activity #{number}:\n    {MATCH}\n    {component}\n"
        for number, component in enumerate(components)
    )
    assert parse_launchable(listing) == {"org.example.mail": components[0], "a.b": components[2]}


@pytest.mark.parametrize("output", ["No activities found\n", "cmd: Can't find service: package\n"])
def test_a_complaint_lists_no_apps(output):
    assert parse_launchable(output) == {}


@pytest.mark.parametrize(
    "output, home",
    [
        (f"{MATCH}\ncom.miui.home/.launcher.Launcher\n", "com.miui.home"),
        (f"{MATCH}\nandroid/com.android.internal.app.ResolverActivity\n", None),
        (f"{MATCH}\ncom.android.settings/.FallbackHome\n", None),
        ("No activity found\nWINDOW MANAGER\n  org.example.title/.Of\n", None),
    ],
)
def test_only_a_real_launcher_is_home(output, home):
    assert parse_home(output) == home
