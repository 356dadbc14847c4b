import pytest
from twisted.internet.defer import Deferred, DeferredList

from pinky.flows.saved import NameTaken, NoSuchFlow
from pinky.model.errors import PinkyError
from pinky.storage.flows import FlowFolder
from pinky.threads import Threads
from pinky.yamlfile import BadFile

BACK, HOME = "steps:\n- key: back\n", "steps:\n- key: home\n"


@pytest.fixture
def folder(reactor, tmp_path):
    return FlowFolder(tmp_path / "flows", Threads(reactor, "The flows folder", 2))


@pytest.mark.parametrize(
    "name", ["../rules", "/x", "a/b", "a\\b", ".hidden", "NUL", "x" * 61, "-r"]
)
async def test_no_name_leads_out_of_the_folder(folder, tmp_path, name):
    (tmp_path / "rules.yaml").write_text(BACK)
    with pytest.raises(PinkyError, match="name"):
        await folder.save(name, HOME, replace=True)
    for work in (folder.get, folder.remove):
        with pytest.raises(NoSuchFlow):
            await work(name)
    assert [(it.name, it.read_text()) for it in tmp_path.iterdir()] == [("rules.yaml", BACK)]


async def test_files_put_there_by_hand_are_flows_and_a_broken_one_hides_no_other(folder, tmp_path):
    await folder.save("दोपहर का खाना", BACK)
    for name, data in {
        "Lunch (old).YML": BACK.encode("utf-16"),
        "broken.yaml": b"\xff\x00",
        "notes.txt": b"",
        ".lunch.yaml": b"",
    }.items():
        (tmp_path / "flows" / name).write_bytes(data)

    assert [(it.name, it.problem) for it in await folder.all()] == [
        ("broken", "broken.yaml: is not text. Save it as UTF-8."),
        ("Lunch (old)", ""),
        ("दोपहर का खाना", ""),
    ]
    assert (await folder.get("lunch (OLD).yaml")).text == BACK
    with pytest.raises(NoSuchFlow, match='Did you mean "broken"'):
        await folder.load("borken")


async def test_nothing_is_written_over_unasked(folder):
    first = await folder.save("lunch", BACK)
    with pytest.raises(NameTaken):
        await folder.save("LUNCH", HOME)
    with pytest.raises(BadFile, match=r"lunch\.yaml, line 2"):
        await folder.save("lunch", "steps:\n- tpa: Pay", replace=True)

    edits = [folder.save("lunch", text, first.revision) for text in (HOME, BACK + "# Mine\n")]
    outcomes = await DeferredList(list(map(Deferred.fromCoroutine, edits)), consumeErrors=True)
    assert [saved for saved, _ in outcomes] == [True, False]
    with pytest.raises(PinkyError, match="was changed"):
        await folder.remove("lunch", first.revision)
    assert (await folder.get("lunch")).text == HOME
