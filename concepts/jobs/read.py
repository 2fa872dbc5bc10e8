"""Reads the waiting documents and builds their graphs. A bad one stops no others."""

import hashlib
import logging
import time
import uuid
from collections.abc import Sequence
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import F

from concepts.categorizing import suggestions_renew
from concepts.core.graph import Graph, graph_build
from concepts.core.phrases import Phrase as FoundPhrase
from concepts.core.phrases import phrases_find
from concepts.core.readers import document_read
from concepts.graphs import outline_of
from concepts.models import KEY_LENGTH, Content, Document, Phrase
from concepts.snippets import passages_add
from thesaurus.core.errors import InputError
from thesaurus.jobs.run import Run
from thesaurus.locking import thesaurus_lock

logger = logging.getLogger(__name__)

STAGE = "Building graphs"
BATCH_SECONDS = 2
_ATTEMPTS = 3  # at one document; fewer than the job has, so that it gets to the next


def run(run: Run) -> bool:
    job = run.job
    waiting = job.thesaurus.documents.filter(state=Document.State.WAITING)
    waiting = waiting.order_by(F("build").desc(nulls_last=True), "pk")  # someone awaits a rebuild
    if not (left := waiting.count()):
        passages_add(job.thesaurus)
        suggestions_renew(job.thesaurus)
        return True
    done = job.checkpoint.get("done", 0)
    total, deadline = done + left, time.monotonic() + BATCH_SECONDS
    while time.monotonic() < deadline and (document := waiting.first()):
        run.progress(STAGE, done, max(total, done + 1))
        job.checkpoint["done"] = done = done + 1
        if job.attempts > _ATTEMPTS:
            _refuse(document, f"{document} stops the program that reads it. Try another format.")
            break
        try:
            _build(document)
        except InputError as error:
            _refuse(document, str(error))
        except DatabaseError:
            raise
        except Exception:
            logger.exception("Document %s could not be read", document.pk)
            _refuse(document, f"{document} could not be read. The server's log has the cause.")
    return False


def _build(document: Document) -> None:
    if not (content := Content.objects.defer("graph").filter(document=document).first()):
        return
    facts: dict[str, Any] = {}
    phrases: list[FoundPhrase] = []
    if content.file is not None:
        content.text, facts = _read(document, bytes(content.file), content.suffix)
        phrases = phrases_find(content.text, language=document.thesaurus.language)
    graph = graph_build(
        content.text, method=document.method, depth=document.depth, corrections=document.corrections
    )
    _store(document, content.text, graph, facts, phrases)


def _read(document: Document, data: bytes, suffix: str) -> tuple[str, dict[str, Any]]:
    text, warnings = document_read(data, document.name + suffix)
    words = text.split()
    digest = hashlib.sha256(" ".join(words).encode()).hexdigest()
    if twin := document.thesaurus.documents.filter(digest=digest).exclude(pk=document.pk).first():
        raise InputError(f"{document} has the same text as {twin}, which is already here.")
    return text, {"digest": digest, "word_count": len(words), "warnings": warnings}


@transaction.atomic
def _store(
    document: Document,
    text: str,
    graph: Graph,
    facts: dict[str, Any],
    phrases: Sequence[FoundPhrase],
) -> None:
    thesaurus_lock(document.thesaurus)
    row = Document.objects.filter(pk=document.pk)
    current = row.first()
    if not current or _choices(current) != _choices(document):
        return  # deleted; or changed, or built by another worker, while this one was at it
    row.update(
        state=Document.State.READY,
        error="",
        build=uuid.uuid4(),
        outline=outline_of(current, graph),
        **facts,
    )
    Content.objects.filter(document=document).update(file=None, text=text, graph=graph.to_json())
    Phrase.objects.bulk_create(
        Phrase(document=document, **phrase._asdict())
        for phrase in phrases
        if len(phrase.key) <= KEY_LENGTH
    )


def _choices(document: Document) -> tuple[object, ...]:
    return document.build, document.method, document.depth, document.corrections


@transaction.atomic
def _refuse(document: Document, cause: str) -> None:
    """A document that has been built before keeps that graph."""
    thesaurus_lock(document.thesaurus)
    state = Document.State.READY if document.build else Document.State.REFUSED
    Document.objects.filter(pk=document.pk).update(state=state, error=cause)
    Content.objects.filter(document=document, document__build=None).delete()
