import os

from tests.support.gateway import SCRIPTS, run_program


async def pinky(tmp_path, *arguments, **variables):
    """Run the command with no gateway behind it."""
    env = {**os.environ, "PINKY_HOME": str(tmp_path / "home"), **variables}
    return await run_program(SCRIPTS / "pinky", *arguments, env=env)


def fails_with(ran, words):
    assert (ran.status != 0, ran.out) == (True, "")
    assert words in ran.err
    assert "Traceback" not in ran.err
