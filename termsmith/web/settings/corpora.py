from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from classifier.core.sources.passages import passages_read
from classifier.evidence.corpora import corpus_add, corpus_delete
from concepts.core.readers import text_read
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import counted, redirect_back
from thesaurus.core.errors import InputError
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


@thesaurus_view(Role.ADMIN)
@require_POST
def upload(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    file = request.FILES.get("file")
    if not (file and file.name):
        raise InputError("Choose a file.")
    passages = passages_read(file, file.name, read_document=text_read)
    corpus = corpus_add(thesaurus=thesaurus, name=file.name, passages=passages)
    size = counted(corpus.passage_count, "passage")
    messages.success(request, f"Added {corpus}, with {size}. It is being searched for every term.")
    return redirect_back(request)


@thesaurus_view(Role.ADMIN)
@require_POST
def delete(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    corpus = get_object_or_404(thesaurus.corpora, pk=pk)
    corpus_delete(corpus)
    messages.success(request, f"Deleted {corpus} and the snippets that it gave.")
    return redirect_back(request)
