"""The body of a Word file, streamed. Headers, footers and notes are in other parts of it."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import ParseError, iterparse

from concepts.core.readers.cleaning import paragraphs_tidy
from concepts.core.readers.document import FILE_SIZE_LIMIT, DocumentText
from thesaurus.core.errors import InputError
from thesaurus.core.limits import size_check
from thesaurus.core.unpacking import ZIP_ERRORS

_BODY = re.compile(r"word/document\d*\.xml")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # what Word writes for a password, and wrote before 2007
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A text box comes a second time for old programs, and moved text at its old place too.
_COPIES = {"Fallback", "moveFrom"}
_LIST_STYLES = ("toc", "bibliography", "endnotebibliography")


def read(data: bytes, name: str) -> DocumentText:
    if data.startswith(_COMPOUND_FILE):
        raise InputError(
            f"{name} is locked with a password, or in Word's old format. "
            "Save it as .docx without a password."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            body = next(filter(_BODY.fullmatch, archive.namelist()), "")
            size_check(archive.getinfo(body).file_size, name, limit=FILE_SIZE_LIMIT)
            with archive.open(body) as file:
                return DocumentText(paragraphs_tidy(_paragraphs(file), name))
    except (ParseError, *ZIP_ERRORS) as error:
        raise InputError(f"{name} is damaged, or is not a Word file.") from error


def _paragraphs(file: IO[bytes]) -> Iterator[str]:
    pieces: list[str] = []
    style, copies_open = "", 0
    for event, element in iterparse(file, ("start", "end")):
        tag = element.tag.rpartition("}")[2]
        if tag in _COPIES:
            copies_open += 1 if event == "start" else -1
        if event == "start":
            continue
        if copies_open:
            pass
        elif tag == "t":
            pieces.append(element.text or "")
        elif tag in _SIGNS:
            pieces.append(_SIGNS[tag])
        elif tag == "pStyle":
            style = "".join(element.attrib.values()).lower()
        elif tag == "p":
            if not style.startswith(_LIST_STYLES):
                yield "".join(pieces)
            pieces, style = [], ""
        element.clear()
