"""Plain text, cleaned without moving a character."""

from concepts.core.readers.cleaning import hyphens_join, references_blank
from concepts.core.readers.document import DocumentText, length_check
from concepts.core.readers.pages import margins_blank
from thesaurus.core.decoding import text_decode

_MOST_BYTES_A_CHARACTER = 4


def read(data: bytes, name: str) -> DocumentText:
    text = margins_blank(short_text_decode(data, name).replace("\0", " "))
    return DocumentText(hyphens_join(references_blank(text)))


def short_text_decode(data: bytes, name: str) -> str:
    length_check(len(data) // _MOST_BYTES_A_CHARACTER, name)
    text = text_decode(data, name)
    length_check(len(text), name)
    return text
