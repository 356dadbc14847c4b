import pytest

from pinky.drivers.android.output.dump import AutomationHeld, DumpFailed, extract_xml

HEADER = b"<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
XML = HEADER + b'<hierarchy rotation="0"><node text="Hi" bounds="[0,0][9,9]" /></hierarchy>'


@pytest.mark.parametrize(
    "before, after",
    [
        (b"", b"UI hierchary dumped to: /dev/tty\r\n"),
        (b"", b"UI hierarchy dumped to: /dev/tty\n"),
        (b"java.io.FileNotFoundException: theme_compatibility.xml\r\n\tat X.<init>\r\n", b""),
        (b"WARNING: linker: unused DT entry\r\n", b"Killed\r\n"),
    ],
)
def test_the_xml_is_cut_out_of_whatever_surrounds_it(before, after):
    assert extract_xml(before + XML + after, 0) == XML


def test_a_tree_without_nodes_is_still_a_tree():
    empty = HEADER + b'<hierarchy rotation="0" />'
    assert extract_xml(empty + b"UI hierchary dumped to: /dev/tty", 0) == empty


@pytest.mark.parametrize("words", [b"ERROR: could not get idle state.", b"already registered!"])
def test_screen_text_cannot_pass_for_an_error(words):
    xml = XML.replace(b"Hi", words)
    assert extract_xml(xml, 0) == xml
    with pytest.raises(DumpFailed, match="cut short"):
        extract_xml(xml[:-5], 0)


@pytest.mark.parametrize(
    "output, status, cause",
    [
        (b"ERROR: could not get idle state.\r\n", 0, "never stood still"),
        (b"ERROR: null root node returned by UiTestAutomationBridge.\r\n", 0, "no window"),
        (b"UI hierchary dumped to: /dev/tty\r\n", 0, "described nothing"),
        (b"/system/bin/sh: uiautomator: not found\r\n", 127, "exit status 127"),
    ],
)
def test_each_failure_is_named_whatever_the_exit_status(output, status, cause):
    with pytest.raises(DumpFailed, match=cause):
        extract_xml(output, status)


@pytest.mark.parametrize(
    "output, status",
    [
        (b"", 137),
        (b"Killed \r\n", 0),
        (b"java.lang.IllegalStateException: UiAutomationService Proxy@1f already registered!", 1),
    ],
)
def test_a_dump_that_android_kills_means_another_tool_is_at_work(output, status):
    with pytest.raises(AutomationHeld):
        extract_xml(output, status)
