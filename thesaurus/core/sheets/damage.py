"""What a spreadsheet program does to an export by itself, which must not pass for edits."""

import re
from collections.abc import Iterator
from decimal import Decimal

from thesaurus.core.errors import InputError
from thesaurus.core.vocabulary import Text, Vocabulary

_NUMBER = re.compile(r"[+-]?\d{1,15}(?:[.,]\d{1,15})?", re.ASCII)
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")


def lost_letters_check(new: Vocabulary, local: Vocabulary, name: str) -> None:
    """Excel's plain CSV has a question mark for each letter that the system's encoding lacks."""
    if suspects := {text for text in _texts(new) if "?" in text}:
        known = set(_texts(local))
        shapes = {_BEYOND_ASCII.sub("?", text): text for text in known if not text.isascii()}
        for text in sorted(suspects - known):
            if whole := shapes.get(_BEYOND_ASCII.sub("?", text)):
                raise InputError(
                    f"{name} was saved in an encoding that lost letters: “{whole:.60}” has "
                    f"become “{text:.60}”. Export again, and save as xlsx or as CSV UTF-8."
                )


def numbers_restore(new: Vocabulary, local: Vocabulary) -> None:
    """Give ids and labels their spelling back: `007` comes home as `7`, and `1.10` as `1,1`."""
    for iri, term in new.terms.items():
        if ours := local.terms.get(iri):
            if _is_respelt(term.notation, ours.notation):
                term.notation = ours.notation
            if term.labels != ours.labels:
                term.labels = tuple(_original(label, ours.labels) for label in term.labels)


def _original(label: Text, known: tuple[Text, ...]) -> Text:
    if not _NUMBER.fullmatch(label.text) or label in known:
        return label
    alike = (own for own in known if own[:2] == label[:2] and _is_respelt(label.text, own.text))
    return next(alike, label)


def _is_respelt(text: str, original: str) -> bool:
    """Only towards the shorter spelling, since nothing but a person adds zeros."""
    if len(text) > len(original) or not (_NUMBER.fullmatch(text) and _NUMBER.fullmatch(original)):
        return False
    return Decimal(text.replace(",", ".")) == Decimal(original.replace(",", "."))


def _texts(vocabulary: Vocabulary) -> Iterator[str]:
    yield from (domain.name for domain in vocabulary.domains.values())
    for iri, term in vocabulary.terms.items():
        yield iri
        yield from (text.text for text in (*term.labels, *term.notes))
