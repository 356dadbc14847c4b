from tests.support.postgres import database, engine, history_url, postgres, postgres_url

__all__ = ["database", "engine", "history_url", "postgres", "postgres_url"]
