"""What the manual links to, tells its reader to type, and gives as an example, is real."""

import re
import shlex
from pathlib import Path

import click
import pytest
from twisted.python.usage import UsageError

from pinky import tap
from pinky.bench.parsing import parse_task
from pinky.cli.main import main
from pinky.flows.parsing import parse_flow
from pinky.policy.catalog import parse_catalog
from pinky.policy.rules_file import parse_policy
from pinky.settings import HELP, load_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", each.lower()).strip().replace(" ", "-") for each in headings}


def links(page):
    for target in re.findall(r"\]\((?!http)([^)\s]+)\)", page.read_text("utf-8")):
        file, _, anchor = target.partition("#")
        yield page.parent / file if file else page, anchor


def test_every_link_leads_somewhere():
    broken = [
        (page.name, file.name, anchor)
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]

    assert broken == []


def test_another_page_links_to_each():
    linked = {file.resolve() for page in PAGES for file, _ in links(page) if file != page}

    assert [page.name for page in PAGES[1:] if page.resolve() not in linked] == []


def blocks(language):
    for page in PAGES:
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S):
            yield page.name, block


def scripted():
    """The lines of the shell's blocks."""
    return [
        (page, line)
        for page, block in blocks("sh")
        for line in block.replace("\\\n", "").splitlines()
    ]


def quoted():
    """The code within sentences and tables."""
    return [
        (page.name, span.replace("\\|", "|"))
        for page in PAGES
        for span in re.findall(
            r"`([^`]+)`", re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)
        )
    ]


def calls(program, lines):
    """The words after each use of a program, up to a comment, a pipe or a redirection."""
    start = rf"(?:^|^\w+=\S+ |^trap '){program} "
    found = [
        (page, re.split(r" +(?:#|\| |[<>] |&& )|' EXIT", line[match.end() :])[0])
        for page, line in lines
        if (match := re.search(start, line))
    ]
    assert found
    return found


def test_each_command_in_a_block_parses():
    def parse(command, words):
        context = click.Context(command)
        if isinstance(command, click.Group):
            _, inner, rest = command.resolve_command(context, words)
            return parse(inner, rest)
        # Short of converting the values, since the files that they name do not exist.
        given, extra, _ = command.make_parser(context).parse_args(words)
        required = [each.name for each in command.params if each.required]
        return extra + [name for name in required if not isinstance(given.get(name), str | tuple)]

    pinky = r"(?:pinky|sudo pinkyctl|docker compose .* pinky pinky)"
    assert [call for call in calls(pinky, scripted()) if parse(main, shlex.split(call[1]))] == []


def unknown_words(command, words):
    """Of a usage such as `history export ID [-o FILE]`, or of a mere mention of a command."""
    if isinstance(command, click.Group) and words and words[0][0].islower():
        return [
            word
            for name in words[0].split("|")
            for word in (
                unknown_words(command.commands[name], words[1:])
                if name in command.commands
                else [name]
            )
        ]
    known = {"--help", *(flag for each in command.params for flag in each.opts)}
    flags = re.findall(r"(?<![\w-])--?[a-z][\w-]*", " ".join(words).partition(" -- ")[0])
    return [flag for flag in flags if flag not in known]


def test_each_command_and_flag_in_the_text_exists():
    mentioned = calls("pinky", quoted())

    assert [call for call in mentioned if unknown_words(main, call[1].split())] == []
    assert unknown_words(main, ["history", "list|lost", "[--limit", "N|--al]"]) == ["--al", "lost"]


def test_the_gateway_takes_each_of_its_flags(monkeypatch):
    monkeypatch.setattr(tap.Options, "postOptions", lambda self: None)  # It installs a reactor.

    for page, flags in calls(r"twistd(?: -n)? pinky", scripted() + quoted()):
        try:
            tap.Options().parseOptions(shlex.split(flags))
        except UsageError as error:
            pytest.fail(f"{page}: {error}")


def test_each_make_target_exists():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.M)

    used = calls("make", scripted() + quoted())
    assert [call for call in used if call[1].split()[0] not in targets] == []


def test_each_module_that_is_run_exists():
    def runs(module):
        path = ROOT / module.replace(".", "/")
        return path.with_suffix(".py").exists() or (path / "__main__.py").exists()

    used = calls("python -m", scripted() + quoted())
    assert [call for call in used if not runs(call[1].split()[0])] == []


def test_each_source_file_that_is_named_exists():
    """A path may leave out folders at its start, which its table or sentence gives."""
    tops = ("pinky", "clients", "tests", "deploy", "android-companion")
    paths = [path for top in tops for path in (ROOT / top).rglob("*") if path.suffix != ".pyc"]
    tree = "".join(f"/{path.relative_to(ROOT).as_posix()}\n" for path in paths)
    source = rf"(?:{'|'.join(tops)})/[a-z0-9_./-]+|[a-z_/]+\.(?:py|js|kt)"
    examples = {"my_agent.py", "module.py"}

    missing = [
        (page, word)
        for page, line in scripted() + quoted()
        for word in line.split()
        if re.fullmatch(source, word) and word not in examples
        if f"/{word.rstrip('/')}\n" not in tree
    ]

    assert missing == []


TASK = "version: 1\nid: t\nkind: job\ninstruction: Do it\n"
# By an example's first word: what reads it, and the rest of the file if it is only a part.
READERS = {
    ("rules.md", "version"): (parse_policy, ""),
    ("rules.md", "always_allow"): (parse_policy, "rules: []\n"),
    ("rules.md", "categories"): (parse_catalog, ""),
    ("flows.md", "version"): (parse_flow, ""),
    ("flows.md", "tap"): (parse_flow, "version: 1\ntask: Do it\nsteps:\n"),
    ("flows.md", "parameters"): (parse_flow, "version: 1\ntask: Do it\nsteps: [key: back]\n"),
    ("bench-tasks.md", "version"): (parse_task, ""),
    ("bench-tasks.md", "checks"): (parse_task, TASK),
}
NOT_A_USERS_FILE = {"scrape_configs", "verb"}  # Prometheus's, and a file of words.


def test_each_example_of_a_file_loads(tmp_path):
    for page, block in blocks("yaml"):
        word = re.search(r"\w+", block)[0]
        if word in HELP:
            (tmp_path / page).write_text(block, "utf-8")
            load_settings(tmp_path / page, {})
        elif word not in NOT_A_USERS_FILE:
            read, rest = READERS[page, word]
            read(page, (rest + block).encode())
