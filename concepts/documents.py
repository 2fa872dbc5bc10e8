"""Adding and deleting documents."""

from collections.abc import Collection, Iterable

from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet

from concepts.categorizing import suggestions_renew
from concepts.core.readers import FILE_SIZE_LIMIT
from concepts.core.readers.document import length_check
from concepts.models import NAME_LENGTH, Content, Document
from concepts.snippets import passages_remove
from thesaurus.core.errors import InputError
from thesaurus.core.language import tidy
from thesaurus.core.limits import size_check
from thesaurus.jobs.queue import job_enqueue
from thesaurus.models import Thesaurus

_TITLE_WORDS = 6


def documents_built(thesaurus: Thesaurus) -> QuerySet[Document]:
    """Those that have a text and a graph."""
    return thesaurus.documents.exclude(build=None)


def files_add(
    *, thesaurus: Thesaurus, files: Iterable[File], set_name: str, by: User
) -> list[Document]:
    """Store the files for a job to read. One that is refused stays, with the cause."""
    documents = []
    for file in files:
        name = tidy(file.name or "")
        document = Document(thesaurus=thesaurus, name=name[-NAME_LENGTH:], set_name=set_name, by=by)
        try:
            size_check(file.size, name, limit=FILE_SIZE_LIMIT)
        except InputError as error:
            document.state, document.error = Document.State.REFUSED, str(error)
            document.save()
        else:
            _store(document, file.read())
        documents.append(document)
    return documents


def text_add(*, thesaurus: Thesaurus, text: str, title: str, set_name: str, by: User) -> Document:
    length_check(len(text), "The text")
    words = text[:NAME_LENGTH].split()
    opening = " ".join(words[:_TITLE_WORDS]) + ("…" if len(words) > _TITLE_WORDS else "")
    document = Document(thesaurus=thesaurus, name=title or opening, set_name=set_name, by=by)
    _store(document, text.encode("utf-8-sig"), suffix=".txt")
    return document


@transaction.atomic
def documents_delete(*, thesaurus: Thesaurus, keys: Collection[int]) -> int:
    """With the snippets that they gave. Terms that came from them stay."""
    documents = thesaurus.documents.filter(pk__in=keys)
    passages_remove(thesaurus, documents)
    _, counts = documents.delete()
    suggestions_renew(thesaurus)
    return counts.get(Document._meta.label, 0)


def refusals_clear(thesaurus: Thesaurus) -> None:
    thesaurus.documents.filter(state=Document.State.REFUSED).delete()


@transaction.atomic
def _store(document: Document, data: bytes, *, suffix: str = "") -> None:
    document.save()
    Content.objects.create(document=document, file=data, suffix=suffix)
    job_enqueue(document.thesaurus, "read")
