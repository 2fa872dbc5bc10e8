"""The text layer of a PDF, as paragraphs."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from statistics import median

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from concepts.core.readers.cleaning import paragraphs_tidy
from concepts.core.readers.document import DocumentText, length_check
from concepts.core.readers.pages import margins_blank
from thesaurus.core.errors import InputError

PAGE_LIMIT = 5000

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]")  # PDFium's marks, with the line break taken out
_DOT_LEADER = re.compile(r"(?:\. ?){5} *\w{1,5}$")  # in a table of contents or an index
_PARAGRAPH_OPENING = re.compile(r"[•▪◦]|\d{1,2}(?:\.\d{1,2})*\.? [A-Z]")
_SHORT_LINE = 0.75  # of the usual length


def read(data: bytes, name: str) -> DocumentText:
    pages = _pages(data, name)
    blank = sum(not page.strip() for page in pages)
    if blank == len(pages):
        raise InputError(
            f"{name} has no text, only pictures of it. Run it through text recognition (OCR) first."
        )
    text = _LINE_END_HYPHEN.sub("-\n", "".join(f"{page}\n\f" for page in pages))
    lines = map(str.strip, margins_blank(text).splitlines())
    prose = [line for line in lines if line and not _DOT_LEADER.search(line)]
    text = paragraphs_tidy(_paragraphs(prose), name)
    if blank > len(pages) / 4:
        return DocumentText(text, (f"{blank} of {len(pages)} pages have no text: are they scans?",))
    return DocumentText(text)


def _pages(data: bytes, name: str) -> list[str]:
    pages, length = [], 0
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > PAGE_LIMIT:
                raise InputError(f"{name} is too long: the limit is {PAGE_LIMIT:,} pages.")
            for page in document:
                with closing(page):
                    pages.append(page.get_textpage().get_text_range())
                length += len(pages[-1])
                length_check(length, name)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise InputError(f"{name} is locked. Save a copy without a password.") from error
        raise InputError(f"{name} is damaged, or is not a PDF.") from error
    return pages


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """A PDF has only lines. A short one ends a paragraph, unless its sentence plainly goes on."""
    short = _SHORT_LINE * median(map(len, lines or [""]))
    start = 0
    for end, line in enumerate(lines, start=1):
        if (
            end == len(lines)
            or (len(line) < short and not lines[end][0].islower())
            or (line.endswith((".", ":")) and _PARAGRAPH_OPENING.match(lines[end]))
        ):
            yield "\n".join(lines[start:end])
            start = end
