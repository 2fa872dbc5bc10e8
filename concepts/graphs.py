"""A document's graph, and the changes that curators make to it."""

import uuid
from functools import lru_cache
from typing import NamedTuple

from django.db import transaction

from concepts.core.graph import Graph
from concepts.core.marked_text import part_bounds
from concepts.core.renaming import Naming, block_words, graph_named, namings_with
from concepts.models import Content, Document
from thesaurus.core.errors import InputError
from thesaurus.jobs.queue import job_enqueue
from thesaurus.locking import thesaurus_lock

OUTLINE_BLOCKS = 12


class Built(NamedTuple):
    text: str
    part_bounds: list[int]
    graph: Graph  # with the names that it was built with


class RebuiltError(InputError):
    def __init__(self) -> None:
        super().__init__("The graph has been built again meanwhile. Reload the page.")


def built_of(document: Document) -> Built:
    return _built_load(document.pk, document.build)


@lru_cache(maxsize=8)  # a book's takes a tenth of a second, and every click needs it
def _built_load(key: int, build: uuid.UUID) -> Built:
    current = Content.objects.filter(document=key, document__build=build)
    text, graph = current.values_list("text", "graph").first() or ("", None)
    if not graph:
        raise RebuiltError
    return Built(text, part_bounds(text), Graph.from_json(graph))


def graph_of(document: Document) -> Graph:
    """With the names that curators gave its blocks."""
    return graph_named(built_of(document).graph, _namings(document))


def outline_of(document: Document, graph: Graph) -> list[tuple[str, float, list[str]]]:
    blocks = graph_named(graph, _namings(document)).blocks[:OUTLINE_BLOCKS]
    return [(b.name, b.weight, block_words(graph, number)) for number, b in enumerate(blocks)]


@transaction.atomic
def graph_configure(*, document: Document, method: str, depth: int) -> None:
    _rebuild(_locked(document), method=method, depth=depth)


@transaction.atomic
def sense_correct(*, document: Document, lemma: str, sense: str) -> None:
    """Without a sense, the choice goes back to the method."""
    from concepts.core.building.senses import sense_choices  # SciPy: not every page needs it

    document = _locked(document)
    corrections = {word: key for word, key in document.corrections.items() if word != lemma}
    if sense:
        if sense not in (choice.key for choice in sense_choices(lemma)):
            raise InputError(f"That is not a sense of “{lemma}”.")
        corrections[lemma] = sense
    _rebuild(document, corrections=corrections)


@transaction.atomic
def block_rename(*, document: Document, block: int, name: str) -> None:
    """`block` counts in the build that `document` was loaded with."""
    graph = built_of(document).graph
    if block >= len(graph.blocks):
        raise RebuiltError
    document = _locked(document)
    document.namings = namings_with(graph, _namings(document), block, name)
    document.outline = outline_of(document, built_of(document).graph)
    document.save(update_fields=["namings", "outline"])


def _rebuild(document: Document, **choices: object) -> None:
    Document.objects.filter(pk=document.pk).update(state=Document.State.WAITING, **choices)
    job_enqueue(document.thesaurus, "read")


def _locked(document: Document) -> Document:
    thesaurus_lock(document.thesaurus)
    if not (current := Document.objects.filter(pk=document.pk).first()):
        raise InputError(f"{document} has been deleted.")
    return current


def _namings(document: Document) -> list[Naming]:
    return [Naming(*fields) for fields in document.namings]
