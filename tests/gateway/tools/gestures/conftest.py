from tests.bypass.conftest import brief_settling  # noqa: F401
from tests.support.fast import fast_gateway  # noqa: F401
from tests.support.iphone import iphone  # noqa: F401
