"""A thesaurus as plain data: what readers return, writers take, and merges compare."""

import gzip
import io
import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, starmap
from operator import attrgetter
from sys import intern
from typing import Any, NamedTuple, Self

from thesaurus.core.chunks import chunks
from thesaurus.core.language import primary_language

PREFERRED, ALTERNATIVE, HIDDEN = "pref", "alt", "hidden"
NOTE_KINDS = (
    "definition",
    "scopeNote",
    "example",
    "note",
    "historyNote",
    "editorialNote",
    "changeNote",
)
MAPPING_KINDS = ("exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch")


class Text(NamedTuple):
    """A label or a note."""

    kind: str
    language: str
    text: str


class Match(NamedTuple):
    """A link to a concept of another vocabulary."""

    kind: str
    iri: str


@dataclass(slots=True)
class Concept:
    """A term. Its links name terms and domains by IRI, and their order means nothing."""

    iri: str
    labels: tuple[Text, ...] = ()
    notes: tuple[Text, ...] = ()
    mappings: tuple[Match, ...] = ()
    broader: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    """Listed on both terms."""
    replaced_by: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    notation: str = ""
    deprecated: bool = False

    def label(self, language: str) -> Text:
        """The label to show. A term without any goes by its notation or the end of its IRI."""
        fallback = self.notation or local_name(self.iri)
        return label_choose(self.labels, language) or Text(PREFERRED, "", fallback)


class Group(NamedTuple):
    """A domain."""

    name: str
    description: str = ""


class Choice(NamedTuple):
    """One answer to the question of what a file's domains are."""

    key: str
    title: str
    domains: int
    terms: int
    """How many terms it gives a domain."""
    examples: list[str]


@dataclass
class Vocabulary:
    terms: dict[str, Concept] = field(default_factory=dict)
    domains: dict[str, Group] = field(default_factory=dict)
    grouping: str = "none"
    """The key of the choice that gave the domains, which also says how to write them."""
    language: str = "en"
    title: str = ""
    namespace: str = ""
    choices: list[Choice] = field(default_factory=list)
    """The likeliest first."""
    warnings: list[str] = field(default_factory=list)

    @property
    def languages(self) -> dict[str, int]:
        """How many preferred labels each language has, the commonest first."""
        labels = (label for term in self.terms.values() for label in term.labels)
        return dict(Counter(x.language for x in labels if x.kind == PREFERRED).most_common())

    def to_bytes(self) -> bytes:
        """Everything that a later export or merge compares with, as gzipped JSON Lines."""
        about = [self.domains, self.grouping, self.language, self.title, self.namespace]
        rows = map(attrgetter(*Concept.__slots__), self.terms.values())
        packed = io.BytesIO()
        with gzip.open(packed, "wt", compresslevel=1) as file:
            file.writelines(json.dumps(line) + "\n" for line in chain([about], chunks(rows)))
        return packed.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        lines = map(json.loads, gzip.GzipFile(fileobj=io.BytesIO(data)))
        domains, *about = next(lines)
        terms = {row[0]: _concept_restore(*row) for row in chain.from_iterable(lines)}
        return cls(terms, {iri: Group(*group) for iri, group in domains.items()}, *about)


def _concept_restore(iri: str, labels: Any, notes: Any, mappings: Any, *rest: Any) -> Concept:
    *links, notation, deprecated = rest
    broader, related, replaced_by, domains = (tuple(map(intern, iris)) for iris in links)
    return Concept(
        iri,
        tuple(starmap(text_of, labels)),
        tuple(starmap(text_of, notes)),
        tuple(starmap(Match, mappings)),
        broader,
        related,
        replaced_by,
        domains,
        notation,
        deprecated,
    )


def text_of(kind: str, language: str, text: str) -> Text:
    """A stored text. A million of them share a handful of kinds and languages."""
    return Text(intern(kind), intern(language.lower()), text)


def label_choose(labels: Iterable[Text], language: str) -> Text | None:
    """The label to show a reader of `language`, whatever order the labels come in.

    Preferred labels come first: in that language, then in a variety of it, then untagged, then in
    English, then in any other.

    >>> labels = [Text("pref", "fr", "Port"), Text("pref", "en-us", "Harbor")]
    >>> label_choose(labels, "en-GB").text
    'Harbor'
    """
    wanted, primary = language.lower(), primary_language(language)

    def distance(label: Text) -> tuple[bool, bool, int, str, str]:
        tag = label.language.lower()
        family = primary_language(tag)
        steps = (tag == wanted, tag == primary, family == primary, not tag, family == "en", True)
        return label.kind == HIDDEN, label.kind != PREFERRED, steps.index(True), tag, label.text

    return min(labels, key=distance, default=None)


def language_choose(counts: dict[str, int]) -> str:
    """English where it is well covered, since the models know it best; else the commonest."""
    families: Counter[str] = Counter()
    for tag, count in counts.items():
        families[primary_language(tag) or "en"] += count
    commonest, most = (families.most_common(1) or [("en", 0)])[0]
    return "en" if 2 * families["en"] >= most else commonest


def local_name(iri: str) -> str:
    return re.split("[/#:]", iri.rstrip("/#"))[-1]


def namespace_guess(iris: Iterable[str]) -> str:
    """What most of these IRIs start with."""
    starts = Counter(
        iri[: (max(iri.rfind("#"), iri.rfind("/", 0, -1)) + 1) or iri.rfind(":") + 1]
        for iri in iris
        if not iri.startswith("_:")
    )
    return starts.most_common(1)[0][0] if starts else ""
