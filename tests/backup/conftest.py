from tests.support.fast import fast_gateway
from tests.support.gateway import gateway, phone, phones, unstarted
from tests.support.postgres import postgres, postgres_url

__all__ = ["fast_gateway", "gateway", "phone", "phones", "postgres", "postgres_url", "unstarted"]
