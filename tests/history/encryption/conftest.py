import keyring.core
import pytest
from keyring.backends import fail


@pytest.fixture(autouse=True)
def no_keyring(monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())


@pytest.fixture
def key_file(tmp_path):
    path = tmp_path / "key"
    path.write_text("q3Zr8mT1vXk0Lw5yBn7cHd2fJs9aPe4uGi6oRt+WxYM=\n")
    path.chmod(0o600)
    return path


@pytest.fixture
def files(tmp_path, engine, request):
    """Gives the bytes of each file of this test's, and of its Postgres database."""

    def read():
        folders = [tmp_path]
        if engine == "postgres":
            server, url = map(request.getfixturevalue, ("postgres", "postgres_url"))
            ((oid,),) = server.sql(
                "SELECT oid FROM pg_database WHERE datname = current_database()", url
            )
            server.sql("CHECKPOINT")
            folders.append(server.data / "base" / str(oid))
        paths = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
        return {path: path.read_bytes() for path in paths}

    return read
