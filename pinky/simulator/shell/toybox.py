"""The small Unix tools."""

import re
from getopt import GetoptError, gnu_getopt
from hashlib import sha256

from pinky.simulator.shell.process import FOLDERS, WRITABLE, Exit, Process, decode, encode, resolve


async def true(process: Process) -> int:
    return 0


async def false(process: Process) -> int:
    return 1


async def echo(process: Process) -> int:
    if process.args[:1] == ("-n",):
        process.stdout(encode(" ".join(process.args[1:])))
    else:
        process.print(" ".join(process.args))
    return 0


async def sleep(process: Process) -> int:
    seconds = "".join(process.args)
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", seconds):
        raise Exit(1, f"sleep: Not a number '{seconds}'")
    await process.sleep(float(seconds))
    return 0


async def cat(process: Process) -> int:
    if not (process.args or process.redirected):
        process.stdout(await process.session.read_input())
    process.stdout(_contents("cat", process, list(process.args)))
    return 0


async def rm(process: Process) -> int:
    options, names = _options("rm", process.args, "frR")
    status = 0
    for name in names:
        if process.phone.files.pop(resolve(name), None) is None and "-f" not in dict(options):
            process.warn(f"rm: {name}: No such file or directory")
            status = 1
    return status


async def mv(process: Process) -> int:
    """One file, to a new name."""
    names, files = [arg for arg in process.args if arg not in ("-f", "-n")], process.phone.files
    if len(names) != 2:
        raise Exit(1, 'mv: Needs 2 arguments (see "mv --help")')
    source, target = map(resolve, names)
    if source not in files:
        raise Exit(1, f"mv: bad '{names[0]}': No such file or directory")
    if not (source.startswith(WRITABLE) and target.startswith(WRITABLE)):
        raise Exit(1, f"mv: {names[1]}: Read-only file system")
    if any(path.startswith(f"{target}/") for path in files):
        target += source[source.rindex("/") :]
    if not ("-n" in process.args and target in files):
        files[target] = files.pop(source)
    return 0


async def ls(process: Process) -> int:
    """Names only, one to a line."""
    options, names = _options("ls", process.args, "1ad")
    paths, status = (*FOLDERS, *process.phone.files), 0
    for name in names or ["."]:
        path = resolve(name)
        folder = path.rstrip("/") + "/"
        inside = {p.removeprefix(folder).partition("/")[0] for p in paths if p.startswith(folder)}
        if not inside and path not in paths:
            process.warn(f"ls: {name}: No such file or directory")
            status = 1
        elif path in process.phone.files or "-d" in dict(options):
            process.print(name)
        else:
            shown = (each for each in inside if "-a" in dict(options) or each[0] != ".")
            process.print(*([f"{name}:"] if len(names) > 1 else []), *sorted(shown))
    return status


async def sha256sum(process: Process) -> int:
    options, names = _options("sha256sum", process.args, "b")
    status = 0
    for name in names or ["-"]:
        try:
            digest = sha256(process.stdin if name == "-" else process.read(name)).hexdigest()
        except OSError as error:
            process.warn(f"sha256sum: {name}: {error}")
            status = 1
        else:
            process.print(digest if options else f"{digest}  {name}")
    return status


async def head(process: Process) -> int:
    count, lines = _counted_lines("head", process)
    process.stdout(b"".join(lines[:count]))
    return 0


async def tail(process: Process) -> int:
    count, lines = _counted_lines("tail", process)
    process.stdout(b"".join(lines[max(0, len(lines) - count) :]))
    return 0


async def grep(process: Process) -> int:
    options, names = _options("grep", process.args, "EFciovqe:m:A:B:")
    flags = dict(options)
    patterns = [value for flag, value in options if flag == "-e"]
    if not patterns and not names:
        raise Exit(2, "grep: no REGEX")
    regex = _regex(patterns or [names.pop(0)], flags)
    lines = decode(_contents("grep", process, names)).splitlines()
    hits = [i for i, line in enumerate(lines) if bool(regex.search(line)) != ("-v" in flags)]
    hits = hits[: _number("grep", flags.get("-m", str(len(hits))))]
    before, after = (_number("grep", flags.get(flag, "0")) for flag in ("-B", "-A"))
    if "-c" in flags:
        process.print(str(len(hits)))
    elif "-o" in flags:
        process.print(*(found[0] for hit in hits for found in regex.finditer(lines[hit])))
    elif "-q" not in flags:
        shown = {index for hit in hits for index in range(hit - before, hit + after + 1)}
        process.print(*(line for index, line in enumerate(lines) if index in shown))
    return 0 if hits else 1


def _regex(patterns: list[str], flags: dict[str, str]) -> re.Pattern[str]:
    if "-F" in flags:
        patterns = [re.escape(pattern) for pattern in patterns]
    elif "-E" not in flags:
        # In a basic expression these characters are plain, and special once escaped.
        patterns = [
            re.sub(r"(\\?)([|(){}+?])", lambda m: m[2] if m[1] else f"\\{m[2]}", pattern)
            for pattern in patterns
        ]
    try:
        return re.compile("|".join(patterns), re.IGNORECASE if "-i" in flags else 0)
    except re.error as error:
        raise Exit(2, f"grep: bad regex: {error}") from None


def _counted_lines(tool: str, process: Process) -> tuple[int, list[bytes]]:
    args = tuple(re.sub(r"^-(?=[0-9])", "-n", arg) for arg in process.args)
    options, names = _options(tool, args, "n:")
    count = _number(tool, dict(options).get("-n", "10"))
    return count, _contents(tool, process, names).splitlines(keepends=True)


def _contents(tool: str, process: Process, names: list[str]) -> bytes:
    contents = b"" if names else process.stdin
    for name in names:
        try:
            contents += process.read(name)
        except OSError as error:
            raise Exit(1, f"{tool}: {name}: {error}") from None
    return contents


def _options(
    tool: str, args: tuple[str, ...], spec: str
) -> tuple[list[tuple[str, str]], list[str]]:
    try:
        return gnu_getopt(list(args), spec)
    except GetoptError as error:
        raise Exit(1, f"{tool}: Unknown option '{error.opt}' (see \"{tool} --help\")") from None


def _number(tool: str, text: str) -> int:
    if not text.isdecimal():
        raise Exit(1, f"{tool}: not integer: {text}")
    return int(text)
