import pytest

from pinky.flows.parsing import parse_flow
from pinky.model.errors import PinkyError
from pinky.policy.overlays import Kind


def test_a_kind_is_read_as_people_write_it_and_a_wrong_one_names_its_line():
    flow = parse_flow("calm.yaml", b"steps:\n- dismiss: Cookie banner\n- dismiss: Any\n")
    assert [step.action.kind for step in flow.steps] == [Kind.COOKIE_BANNER, None]
    with pytest.raises(PinkyError, match=r"line 2: no such overlay.*paywall"):
        parse_flow("calm.yaml", b"steps:\n- dismiss: paywal\n")
