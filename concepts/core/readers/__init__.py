"""Turns an uploaded file into the prose that it holds. Each format is imported on use."""

import re
from importlib import import_module
from pathlib import PurePath

from concepts.core.readers.document import (
    CHARACTER_LIMIT,
    FILE_SIZE_LIMIT,
    DocumentText,
    length_check,
)
from concepts.core.readers.english import looks_english
from thesaurus.core.errors import InputError
from thesaurus.core.unpacking import unpacked

__all__ = [
    "CHARACTER_LIMIT",
    "FILE_SIZE_LIMIT",
    "FORMATS",
    "DocumentText",
    "document_read",
    "text_read",
]

FORMATS = {
    ".txt": "plain",
    ".md": "markdown",
    ".html": "html",
    ".htm": "html",
    ".docx": "word",
    ".pdf": "pdf",
}
_LETTER = re.compile(r"[^\W\d_]")


def document_read(data: bytes, name: str) -> DocumentText:
    """The text without running headers, page numbers and reference lists. Raises InputError.

    A plain text keeps its character offsets: what is dropped from it becomes spaces.
    """
    data, inner_name = unpacked(data, name, limit=FILE_SIZE_LIMIT)
    if not (module := FORMATS.get(PurePath(inner_name).suffix.lower() or ".txt")):
        raise InputError(f"{name} cannot be read. Save it as one of: {', '.join(FORMATS)}.")
    if not data.strip():
        raise InputError(f"{name} is empty.")
    text, warnings = import_module(f"{__name__}.{module}").read(data, name)
    length_check(len(text), name)
    if not _LETTER.search(text):
        raise InputError(f"{name} has no text.")
    if not looks_english(text):
        warnings += ("This does not look like English, the only language whose themes are found.",)
    return DocumentText(text, warnings)


def text_read(data: bytes, name: str) -> str:
    """`document_read` for a corpus, which may be in any language."""
    return document_read(data, name).text
