from tests.support.gateway import gateway, phone, phones, unstarted  # noqa: F401
