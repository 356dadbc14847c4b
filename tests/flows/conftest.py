from tests.history.conftest import unstarted_on_each
from tests.support.gateway import gateway, phone, phones, unstarted
from tests.support.postgres import engine, history_url, postgres, postgres_url

__all__ = [
    "engine",
    "gateway",
    "history_url",
    "phone",
    "phones",
    "postgres",
    "postgres_url",
    "unstarted",
    "unstarted_on_each",
]
