"""Run one processor on files. Prints one JSON line per input, in order. A failure makes the exit status 1."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import mmap
import sys
from collections import deque
from collections.abc import Generator, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO, cast

import orjson

from docenrich.cli.getfile import file_attributes, files_under, printable
from docenrich.common import codes
from docenrich.common.errors import DocenrichError
from docenrich.common.text import decode_text
from docenrich.testing import FlowFile, HarnessError, Outcome, Runner
from docenrich.testing.discovery import bundled_processors

Lines = Generator[dict[str, Any], None, None]

STDIN = "-"
# A larger file is mapped instead of read, so that Maximum Input Size can refuse it at no cost.
_READ_AT_ONCE = 256 * 2**20
# JSON allows these as they are, but many readers would end the line there.
_LINE_BREAKS = {character.encode(): b"\\u%04x" % ord(character) for character in "\x85\u2028\u2029"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"Processors: {', '.join(bundled_processors())}."
    add = parser.add_argument
    add("processor", metavar="PROCESSOR", help="a processor's name, or the .py file of anyone's")
    add("files", metavar="FILE", nargs="*", default=[], help="files or folders; with none, standard input")
    pairs: dict[str, Any] = {"action": "append", "default": [], "type": _pair, "metavar": "NAME=VALUE"}
    add("-p", "--property", **pairs, help="set a property")
    add("-a", "--attribute", **pairs, help="give every input an attribute")
    add("--tasks", type=_positive, default=1, metavar="N", help="Concurrent Tasks (default: 1)")
    add("--limit", type=_positive, metavar="N", help="stop after N lines")
    add("--list-properties", action="store_true", help="describe the processor's properties, and exit")


def run(args: argparse.Namespace) -> int:
    out = sys.stdout.buffer
    # What a processor prints must not come between the JSON lines.
    with contextlib.redirect_stdout(sys.stderr):
        runner = Runner(args.processor, dict(args.property), auto_terminate=["original"])
        if args.list_properties:
            out.write("".join(_property_help(runner)).encode())
            return 0
        if runner.kind == "FlowFileSource" and (args.files or args.attribute):
            raise HarnessError(f"{runner.name} is a source: it takes no files and no attributes.")
        with runner:
            runner.start()
            return int(not _print_lines(runner, args, out))


def _print_lines(runner: Runner, args: argparse.Namespace, out: BinaryIO) -> bool:
    is_source = runner.kind == "FlowFileSource"
    lines = _source_lines(runner) if is_source else _input_lines(runner, args)
    succeeded, complained = True, False
    with contextlib.closing(lines):
        for line in itertools.islice(lines, args.limit):
            _write(out, line)
            succeeded &= not (line["relationship"] == "retry" or line["relationship"].endswith("failure"))
            complained |= _print_logs(runner)
    complained |= _print_logs(runner)
    # A source has no failure route: only its log tells an outage from the end of the data.
    return succeeded and not (is_source and complained)


def _source_lines(runner: Runner) -> Lines:
    for outcome in runner.stream(itertools.repeat(None)):
        if not outcome.outputs:
            return
        yield {"input": None, **_describe(outcome.outputs[0], None)}


def _input_lines(runner: Runner, args: argparse.Namespace) -> Lines:
    # Inputs that were begun and not yet printed, each with the reason, if any, why it could not be read.
    begun: deque[tuple[str, OSError | None]] = deque()

    def flowfiles() -> Iterator[FlowFile]:
        for name, loaded in _inputs(args.files or [STDIN], dict(args.attribute)):
            begun.append((printable(name), loaded if isinstance(loaded, OSError) else None))
            if isinstance(loaded, FlowFile):
                yield loaded

    def unreadable() -> Iterator[dict[str, Any]]:
        while begun and (error := begun[0][1]):
            name = begun.popleft()[0]
            print(f"docenrich run: cannot read {name}: {error.strerror}", file=sys.stderr)
            yield _failure(name, "input.unreadable", f"The file cannot be read: {error.strerror}.")

    for outcome in runner.stream(flowfiles(), threads=args.tasks):
        yield from unreadable()
        yield _line(begun.popleft()[0], outcome)
    yield from unreadable()


def _inputs(names: list[str], attributes: Mapping[str, str]) -> Iterator[tuple[str, FlowFile | OSError]]:
    for name in names:
        path = Path(name)
        try:
            if name == STDIN:
                yield name, FlowFile.new(_read_stdin(), {"filename": "stdin", **attributes})
            elif path.is_dir():
                yield from ((str(file), _load(file, path, attributes)) for file in files_under(path))
            else:
                yield name, _load(path, None, attributes)
        except OSError as error:
            yield name, error


def _read_stdin() -> bytes:
    if sys.stdin.isatty():
        print("Reading standard input. End it with Ctrl-D.", file=sys.stderr)
    return sys.stdin.buffer.read()


def _load(path: Path, root: Path | None, attributes: Mapping[str, str]) -> FlowFile | OSError:
    try:
        with path.open("rb") as file:
            is_large = path.stat().st_size > _READ_AT_ONCE
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if is_large else file.read()
        return FlowFile.new(cast(bytes, content), {**file_attributes(path, root), **attributes})
    except OSError as error:
        return error


def _line(name: str, outcome: Outcome) -> dict[str, Any]:
    if outcome.error:
        return _failure(name, codes.INTERNAL.name, f"NiFi would roll this back: {outcome.error}")
    main, *others = outcome.outputs
    line = {"input": name, **_describe(main, outcome.input)}
    if extras := [_describe(other, outcome.input) for other in others if other.relationship != "original"]:
        line["extras"] = extras
    return line


def _failure(name: str, code: str, message: str) -> dict[str, Any]:
    attributes = {"error.code": code, "error.message": message, "error.retryable": "false"}
    return {"input": name, "relationship": "failure", "attributes": attributes, "content": None}


def _describe(output: FlowFile, given: FlowFile | None) -> dict[str, Any]:
    content = _text(output, is_new=given is None or output.content is not given.content)
    return {"relationship": output.relationship, "attributes": output.attributes, "content": content}


def _text(output: FlowFile, *, is_new: bool) -> str | None:
    if len(output.content) > _READ_AT_ONCE and output.attributes.get("error.code") == codes.TOO_LARGE.name:
        return None
    # Processors write UTF-8. Content that passed through unchanged could be anything.
    with contextlib.suppress(UnicodeError):
        if is_new and b"\0" not in output.content[:1024]:
            return output.text
    try:
        return decode_text(bytes(output.content))
    except DocenrichError:
        return None


def _write(out: BinaryIO, line: dict[str, Any]) -> None:
    data = orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)
    for character, escape in _LINE_BREAKS.items():
        data = data.replace(character, escape)
    out.write(data)
    out.flush()


def _print_logs(runner: Runner) -> bool:
    """Move the processor's warnings and errors to standard error. Returns whether there were any."""
    lines = [runner.logs.pop(0) for _ in range(len(runner.logs))]
    complaints = [line for line in lines if line.level in ("warn", "error")]
    for line in complaints:
        print(line, file=sys.stderr)
    return bool(complaints)


def _property_help(runner: Runner) -> Iterator[str]:
    for name, descriptor in runner.descriptors.items():
        default, allowed = descriptor.defaultValue, descriptor.allowableValues
        notes = [f"default: {default}"] if default is not None else ["required"] * descriptor.required
        notes += [f"one of: {', '.join(allowed)}"] if allowed else []
        yield f"{name} ({'; '.join(notes)})\n" if notes else f"{name}\n"
        yield f"    {descriptor.description}\n"


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = printable(text).partition("=")
    if not equals or not name.strip():
        # The text is not repeated: it may be a secret whose name was left out.
        raise argparse.ArgumentTypeError("write it as NAME=VALUE, in quotes if it has spaces")
    return name.strip(), value.lstrip() if name.endswith(" ") else value


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("it must be a whole number above 0")
    return int(text)
