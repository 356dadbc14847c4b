import json

from click.testing import CliRunner

from pinky.cli.main import main


def test_check_needs_no_gateway_and_names_every_broken_file(tmp_path):
    def check(*arguments):
        return CliRunner(env={"PINKY_HOME": str(tmp_path)}).invoke(
            main, ["flow", "check", *arguments]
        )

    assert "has no flows" in check().stderr
    folder = tmp_path / "flows"
    folder.mkdir()
    (folder / "lunch.yaml").write_text("parameters:\n  dish: 007\nsteps:\n- tap: ${dish}\n")
    assert check().stdout == f"{folder / 'lunch.yaml'} is in order: 1 step, taking dish.\n"
    (read,) = json.loads(check("--json").stdout)
    assert read["parameters"] == [{"name": "dish", "default": "007", "about": ""}]

    (folder / "a.yaml").write_text("steps:\n- tpa: Pay\n")
    (folder / "b.yml").write_text("step:\n\n- key: hom\n")
    failed = check()
    assert failed.exit_code == 1
    assert [line.rpartition("flows")[2][1:] for line in failed.stderr.splitlines()] == [
        "a.yaml, line 2: 'tpa' is not known here. Did you mean tap?",
        "b.yml, line 3: 'hom' is not known here. Did you mean home?",
    ]
