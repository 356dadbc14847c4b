import pytest

from pinky.model.agents import Mode, Scope
from pinky.model.errors import PinkyError
from pinky.model.phones import App
from pinky.policy.guard import Guard


def rule_for(app_id, name):
    barrier = Guard().app_barrier(App(id=app_id, name=name), Scope())
    return barrier and barrier.rule


@pytest.mark.parametrize(
    ("app_id", "name"),
    [
        ("com.chase.sig.android", "Sig"),
        ("com.venmo", "Venmo"),
        ("com.example.firstbank", "Mobile"),
        ("com.example.app", "PayLater"),
        ("com.example.app", "Gopay"),
        ("com.example.app", "ＭＹ ＷＡＬＬＥＴ"),
        ("com.example.app", "Acme Securities"),
        ("com.example.app", "招商银行"),
        ("com.example.app", "みずほ証券"),
        ("com.example.app", "카카오뱅크"),
    ],
)
def test_a_finance_app_is_known_by_id_or_by_name(app_id, name):
    assert rule_for(app_id, name) == "Finance apps"


@pytest.mark.parametrize(
    ("app_id", "name"),
    [
        ("com.dinely.app", "Dinely"),
        ("com.papaya.games", "Papaya"),
        ("com.android.vending", "Play Store"),
        ("com.example.app", "페이스북"),
        ("com.example.app", "ペイント"),
        ("com.venmore.app", "Venmore"),
    ],
)
def test_other_apps_are_not_taken_for_one(app_id, name):
    assert rule_for(app_id, name) is None


def test_password_managers_are_hidden():
    assert rule_for("com.x8bit.bitwarden", "Bitwarden") == "Password managers"


def test_a_scope_that_names_a_bank_does_not_unblock_it():
    bank = App(id="com.northbank.mobile", name="Northbank")

    assert Guard().app_barrier(bank, Scope.parse("Northbank")).rule == "Finance apps"


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        (" Everything", Scope()),
        ("Read only", Scope(mode=Mode.READ_ONLY)),
        ("watch_only", Scope(mode=Mode.WATCH_ONLY)),
        ("readonly", Scope(mode=Mode.READ_ONLY)),
        ("Dinely, com.chatter.app,", Scope(apps=("Dinely", "com.chatter.app"))),
    ],
)
def test_a_scope_reads_as_typed_and_survives_being_stored(text, scope):
    assert Scope.parse(text) == Scope.parse(str(scope)) == scope


@pytest.mark.parametrize("text", ["", ",", "read-only,Dinely", "everything,read-only", "read-onyl"])
def test_a_scope_that_could_mean_two_things_is_refused(text):
    with pytest.raises(PinkyError, match="not a scope"):
        Scope.parse(text)
