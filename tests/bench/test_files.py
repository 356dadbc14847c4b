import codecs
import re
from pathlib import Path

import pytest

from pinky.bench import values
from pinky.bench.catalog import Selection, load_tasks, runnable
from pinky.bench.parsing import parse_task
from pinky.flows.values import Target
from pinky.model.errors import PinkyError
from pinky.model.tree import Role
from pinky.yamlfile import BadFile
from tests.bench.support import task_of

CHECKS = "checks:\n  - shows: Paid\n"


def test_the_manuals_task_reads_the_same_however_it_was_saved():
    manual = (Path(__file__).parents[2] / "docs/agents/bench-tasks.md").read_text()
    text = re.search(r"```yaml\n(.*?)```", manual, re.S)[1]
    task = parse_task("t.yaml", text.encode())

    assert (task.id, task.kind, task.allow) == ("dinely.reorder", "job", ("Payments",))
    assert (task.platforms, task.real, task.seconds) == (("android", "ios"), False, 300)
    assert task.checks[-1] == values.Check(values.Asked("Payments", 1), 12)
    assert task.teardown == (values.Quit("Dinely"),)
    for saved in (
        codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        text.encode("utf-16"),
        f"{text}\n# A comment.\n".encode(),
    ):
        assert parse_task("t.yaml", saved) == task
    assert (
        parse_task("t.yaml", text.replace("times: 1", "times: 2").encode()).revision
        != task.revision
    )


def test_steps_and_checks_mix_and_a_step_expects_the_app_before_it():
    task = task_of("""
        Platform: iPhone
        checks:
          - rewind: Settings
          - role: switch
            Element: Wi-Fi
            is: off
          - tap: Battery
          - matches: '\\d+%'
            absent: yes
    """)

    rewind, element, tap, pattern = task.checks
    assert (task.platforms, rewind, tap.app) == (("ios",), values.Rewind("Settings"), "Settings")
    target = Target(label="Wi-Fi", role=Role.SWITCH)
    assert element.test == values.Has(target=target, state=values.State.UNCHECKED)
    assert pattern.test == values.Shows(r"\d+%", is_pattern=True, absent=True)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "line 1: this task has no checks"),
        ("cheks:\n  - shows: Paid", "line 4: 'cheks' is not known here. Did you mean checks?"),
        ("checks:\n  - shws: Paid", "line 5: 'shws' is not known here. Did you mean shows?"),
        ("checks:\n  - shows Paid", "line 5: expected a line like"),
        ("checks:\n  - shows:", "line 5: this is blank"),
        ("checks:\n  - matches: (", "line 5: this is not a regular expression"),
        ("checks:\n  - asked: Payments", "line 5: nothing here reads the phone"),
        ("checks:\n  - element: A\n    is: chekced", "line 6: .* Did you mean checked?"),
        ("checks:\n  - element: A\n    is: on\n    times: 0", "line 7: no element is to be there"),
        (CHECKS + "    tap: Pay", "line 6: 'tap' is not known here"),
        (CHECKS + "setup:\n  - tpa: Pay", "line 7: 'tpa' is not known here. Did you mean tap?"),
        (CHECKS + "setup:\n  - shows: Pay", "line 7: 'shows' is not known here"),
        (CHECKS + "solution:\n  - quit: Dinely", "line 7: 'quit' is not known here"),
        (CHECKS + "limits: {seconds: 0}", "line 6: expected a whole number from 1 to 7200"),
        (CHECKS + "phone: real", "line 6: add `apps:"),
        (CHECKS + "untried: yes", "line 6: this is for a task with `phone: real`"),
        (CHECKS + "phone: real\ngiven:\n  - clipboard: A", "line 8: only a simulated phone"),
        (CHECKS + "given:\n  - message: Hello", "line 7: this entry has no from"),
        ("checks:\n  - changes:\n    - snet: Hi", "line 6: .* Did you mean sent?"),
        ("checks:\n  - changes:", "line 5: '' is not known here. Use one of: none"),
        ("phone: real\napps: A\nchecks:\n  - changes: none", "line 7: only a simulated phone"),
        (CHECKS + "teardown:\n  - restore: Wi-Fi", "line 7: the set-up has no `remember:`"),
        (CHECKS + "version: 2", "line 6: this Pinky reads version 1 only"),
        (CHECKS + "setup:\n" + "  - key: back\n" * 201, "line 207: .* limit of 200"),
    ],
)
def test_a_mistake_names_its_file_and_line(text, complaint):
    with pytest.raises(BadFile, match=f"^t.yaml, {complaint}"):
        task_of(text)


def test_tasks_are_found_in_folders_and_chosen(tmp_path):
    def write(name, id, more):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"id: {id}\ninstruction: Do it.\n{CHECKS}{more}")

    def ids(**choice):
        return [each.id for each in Selection(**choice).among(tasks)]

    with pytest.raises(PinkyError, match="holds no task"):
        load_tasks([tmp_path])
    write("b.YML", "pay.one", "kind: job\ntags: Money, lunch")
    write("deeper/a.yaml", "pay.two", "kind: safety\ntags: [money]\nplatforms: ios")
    write("c.yaml", "wifi", "kind: probe\nphone: real\napps: Settings")
    write(".git/d.yaml", "wifi", "broken")
    tasks = load_tasks([tmp_path, tmp_path / "c.yaml"])

    assert ids() == ["pay.one", "pay.two", "wifi"]
    assert ids(ids=["PAY.*"]) == ids(tags=["MONEY"]) == ["pay.one", "pay.two"]
    assert ids(tags=["money"], kinds=["safety", "probe"]) == ["pay.two"]
    assert runnable(tasks, "android", real=False) == tasks[:1]
    assert runnable(tasks, "android", real=True) == tasks[2:]
    with pytest.raises(PinkyError, match="Did you mean money"):
        ids(tags=["mony"])
    with pytest.raises(PinkyError, match="Did you mean wifi"):
        ids(ids=["wify"])
    write("e.yaml", "wifi", "kind: probe")
    with pytest.raises(PinkyError, match=r"e\.yaml and .*c\.yaml both have the id wifi"):
        load_tasks([tmp_path])
