"""Reads JSON Lines a line at a time, so that a large file never sits in memory."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from thesaurus.core.errors import InputError
from thesaurus.core.limits import size_check

SIZE_LIMIT = 4096 * 2**20
LINE_LIMIT = 32 * 2**20


def json_lines_read(
    file: IO[bytes], name: str, *, limit: int = SIZE_LIMIT
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line number. The file may be gzipped."""
    size = 0
    for number, line in enumerate(_lines(file, name), start=1):
        size += len(line.encode())
        size_check(size, name, limit=limit)
        size_check(len(line), f"{name}, line {number},", limit=LINE_LIMIT)
        if not line.isspace():
            yield number, _object(line, f"{name}, line {number}")


def text_field(row: dict[str, Any], field: str, place: str, *, required: bool = True) -> str:
    """The text in `row[field]`. `place` names the file and line, for the error."""
    value = row.get(field)
    if value is None and not required:
        return ""
    if not isinstance(value, str):
        raise InputError(f"{place}: expected text in a field named “{field}”.")
    return text_repair(value)


def text_repair(text: str) -> str:
    """JSON can spell half of a surrogate pair, or NUL, which no database would store."""
    return text.encode(errors="replace").decode().replace("\0", " ")


def _lines(file: IO[bytes], name: str) -> Iterator[str]:
    stream: Any = gzip.GzipFile(fileobj=file, mode="rb") if _head(file)[:2] == b"\x1f\x8b" else file
    try:
        text = io.TextIOWrapper(stream, json.detect_encoding(_head(stream)))
        try:
            yield from iter(partial(text.readline, LINE_LIMIT + 1), "")
        finally:
            if not text.closed:
                text.detach()  # or it would close the caller's file
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 text. Save it again, in UTF-8.") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name} is a damaged or incomplete gzip file.") from error


def _head(file: IO[bytes]) -> bytes:
    if hasattr(file, "peek"):  # a pipe cannot seek
        return file.peek(4)[:4]
    head = file.read(4)
    file.seek(0)
    return head


def _object(line: str, place: str) -> dict[str, Any]:
    advice = "Each line must hold one whole object, in braces."
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place}: this is not valid JSON. {advice}") from error
    if not isinstance(row, dict):
        raise InputError(f"{place}: this is not a JSON object. {advice}")
    return row
