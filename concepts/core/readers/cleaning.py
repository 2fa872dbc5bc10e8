"""Drops reference lists and rejoins hyphenated words, leaving all else at its offset."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from simplemma import is_known

from concepts.core.readers.document import length_check

LINE = re.compile(r"\S(?:[^\r\n\f]*\S)?")

_REFERENCES_HEADING = re.compile(
    r"(?:#+ )?(?:[\dIVX]+\.? +)?(?:(?:selected|notes and) )?"
    r"(?:references?(?: cited| list)?|bibliography|(?:works|literature) cited|further reading):?",
    re.IGNORECASE,
)
_NEXT_PART = re.compile(r"(?:appendix|annex|chapter|part)\b(?!.*\d{4})", re.IGNORECASE)
_CITATION_SIGN = re.compile(
    r"^\[\d+\]|\b[A-Z][a-z]{1,30},? [A-Z]{1,2}[.,]|\b[A-Z]\. [A-Z]|\b(?:pp?|[Vv]ol|eds?|et al)\."
    r"|[(.,] ?(?:1[5-9]|20)\d\d[a-z]?(?:[).;:]|$)|\b(?:doi|https?|ISBN|Press|Journal|Proceedings)\b"
)
_LONGEST_GAP = 300  # characters of a reference list without any sign of a citation

_BROKEN_WORD = re.compile(r"\b([^\W\d_]{2,40})([-\u2010\u00ad])(\s+)([a-z]{2,40}\b\S*)")
_WORDS = re.compile(r"\w+(?:-\w+)?")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\u00ad\u200b\ufeff]")


def paragraphs_tidy(paragraphs: Iterable[str], name: str) -> str:
    """For formats whose offsets mean nothing: a line for each paragraph, a blank one between."""
    kept, length = [], 0
    for paragraph in paragraphs:
        if lines := [" ".join(line.split()) for line in paragraph.splitlines() if line.strip()]:
            kept.append("\n".join(lines))
            length += len(kept[-1])
            length_check(length, name)
    text = _LIGATURE.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), "\n\n".join(kept))
    text = _INVISIBLE.sub("", hyphens_join(references_blank(text)))
    tidied = (" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
    return "\n\n".join(filter(None, tidied))


def spans_blank(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Spaces in place of the spans, which must be in order."""
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        pieces += text[done:start], re.sub(r"\S", " ", text[start:end])
        done = end
    return "".join([*pieces, text[done:]])


def references_blank(text: str) -> str:
    return spans_blank(text, _reference_lists(text))


def hyphens_join(text: str) -> str:
    r"""A word broken over two lines is made whole, and spaces keep the next one in its place.

    >>> hyphens_join("a well-\nknown govern-\nment plan")
    'a well-known  government   plan'
    """
    if not (breaks := [b for b in _BROKEN_WORD.finditer(text) if _is_line_end(b)]):
        return text
    vocabulary = set(_WORDS.findall(text.lower()))
    pieces: list[str] = []
    done = 0
    for match in breaks:
        head, _, gap, tail = match.groups()
        whole = f"{head}-{tail}" if _is_compound(match, vocabulary) else f"{head}{tail} "
        pieces += text[done : match.start()], whole, " " * len(gap)
        done = match.end()
    return "".join([*pieces, text[done:]])


def _is_line_end(match: re.Match[str]) -> bool:
    suspended = match[4] in ("and", "or")  # pre- and post-war
    return not suspended and any(sign in match[3] for sign in "\r\n\f")


def _is_compound(match: re.Match[str], vocabulary: set[str]) -> bool:
    """The text's own spelling elsewhere decides; failing that, the dictionary."""
    head, tail = match[1].lower(), re.split(r"\W", match[4])[0]
    if match[2] == "\u00ad" or head + tail in vocabulary:
        return False
    if f"{head}-{tail}" in vocabulary:
        return True
    return not is_known(head + tail, "en") and is_known(head, "en") and is_known(tail, "en")


def _reference_lists(text: str) -> Iterator[tuple[int, int]]:
    """From each heading to the last line that cites something; a book may have one a chapter."""
    start = end = signs = 0
    in_list = False
    for line in LINE.finditer(text):
        is_heading = _REFERENCES_HEADING.fullmatch(line[0])
        if in_list:
            found = len(_CITATION_SIGN.findall(line[0]))
            is_prose = len(line[0]) > _LONGEST_GAP * max(found / 2, 1)
            is_far = len(text[end : line.start()].strip()) > _LONGEST_GAP
            if is_heading or is_prose or is_far or _NEXT_PART.match(line[0]):
                in_list = False
                if signs > 1:
                    yield start, end
            elif found:
                end, signs = line.end(), signs + found
        if is_heading:
            in_list, (start, end), signs = True, line.span(), 0
    if in_list and signs > 1:
        yield start, len(text) if len(text[end:].strip()) < _LONGEST_GAP / 3 else end
