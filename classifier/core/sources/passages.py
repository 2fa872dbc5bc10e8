"""Reads the files that a corpus is made of."""

import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import IO

from thesaurus.core.decoding import text_decode
from thesaurus.core.errors import InputError
from thesaurus.core.json_lines import json_lines_read, text_field, text_repair
from thesaurus.core.unpacking import ZIP_ERRORS, size_check, unpacked

CORPUS_SIZE_LIMIT = 2048 * 2**20
DOCUMENT_SIZE_LIMIT = 100 * 2**20
ARCHIVE_FILE_LIMIT = 200_000

_JSON_LINES = (".jsonl", ".ndjson", ".json")
_PLAIN_TEXT = (".txt", ".md")
_FORMATTED = (".html", ".htm", ".docx", ".pdf")

DocumentReader = Callable[[bytes, str], str]
"""Gives the text of a web page, Word file or PDF, from its bytes and its name."""


@dataclass(frozen=True, slots=True)
class Passage:
    """One document of a corpus."""

    text: str
    title: str = ""
    url: str = ""


def passages_read(
    file: IO[bytes], name: str, *, read_document: DocumentReader | None = None
) -> Iterator[Passage]:
    """The passages of JSON Lines with `text`, of a document, or of a zip of those."""
    if name.lower().endswith(".zip"):
        passages = _archive_read(file, name, read_document)
    elif is_corpus_file(PurePath(PurePath(name).name), read_document):
        passages = file_read(file, name, read_document)
    else:
        kinds = ", ".join((".jsonl", *_document_suffixes(read_document)))
        raise InputError(f"{name} cannot be a corpus. Use {kinds}, or a .zip of such files.")
    if not (first := next(passages, None)):
        raise InputError(f"{name} holds no text.")
    yield first
    yield from passages


def is_corpus_file(path: PurePath, read_document: DocumentReader | None) -> bool:
    """Folders and archives also hold pictures, and what Finder, Git and Word leave behind."""
    if any(part.startswith((".", "__MACOSX", "~$")) for part in path.parts):
        return False
    return _inner(path.name).suffix.lower() in _JSON_LINES + _document_suffixes(read_document)


def file_read(
    file: IO[bytes], name: str, read_document: DocumentReader | None
) -> Iterator[Passage]:
    """The passages of one file that `is_corpus_file` accepts."""
    path = _inner(name)
    if path.suffix.lower() in _JSON_LINES:
        for line, row in json_lines_read(file, name, limit=CORPUS_SIZE_LIMIT):
            place = f"{name}, line {line}"
            if (text := text_field(row, "text", place)).strip():
                title, url = (text_field(row, f, place, required=False) for f in ("title", "url"))
                yield Passage(text, title, url if url.startswith(("http://", "https://")) else "")
        return
    data, _ = unpacked(file.read(DOCUMENT_SIZE_LIMIT + 1), name, limit=DOCUMENT_SIZE_LIMIT)
    if not data.strip():
        return
    if read_document and path.suffix.lower() in _FORMATTED:
        text = read_document(data, str(path))
    else:
        text = text_decode(data, name)
    if text.strip():
        yield Passage(text_repair(text), title=text_repair(path.stem))


def _archive_read(
    file: IO[bytes], name: str, read_document: DocumentReader | None
) -> Iterator[Passage]:
    try:
        with zipfile.ZipFile(file) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and is_corpus_file(PurePath(member.filename), read_document)
            ]
            _archive_check(members, name)
            size = 0  # the archive's own figures say nothing of files packed twice
            for member in members:
                with archive.open(member) as content:
                    for passage in file_read(content, member.filename, read_document):
                        size += len(passage.text)
                        size_check(size, name, limit=CORPUS_SIZE_LIMIT)
                        yield passage
    except ZIP_ERRORS as error:
        raise InputError(f"{name} is damaged, or is not an ordinary zip file.") from error


def _archive_check(members: list[zipfile.ZipInfo], name: str) -> None:
    if len(members) > ARCHIVE_FILE_LIMIT:
        raise InputError(f"{name} holds too many files: the limit is {ARCHIVE_FILE_LIMIT:,}.")
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{name} is locked with a password. Pack it again without one.")
    size_check(sum(member.file_size for member in members), name, limit=CORPUS_SIZE_LIMIT)


def _document_suffixes(read_document: DocumentReader | None) -> tuple[str, ...]:
    return _PLAIN_TEXT + _FORMATTED if read_document else _PLAIN_TEXT


def _inner(name: str) -> PurePath:
    path = PurePath(name)
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path
