from collections import Counter

import pytest

from tests.laws.machine import Laws


@pytest.fixture
def laws(tmp_path):
    """The machine, for a test that makes its moves itself."""
    laws = Laws(tmp_path, Counter())
    yield laws
    laws.teardown()
