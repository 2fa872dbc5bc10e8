"""The terms that documents use and the thesaurus lacks: listing, sending and dismissing them."""

from collections import Counter
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from concepts.documents import documents_built
from concepts.known_terms import terms_found, terms_placed
from concepts.missing_terms import missing_keys, missing_terms, phrases_dismiss, phrases_restore
from concepts.models import KEY_LENGTH, Document
from termsmith.actions.document_terms import phrases_send
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.documents.scope import Scope
from termsmith.web.downloads import download
from termsmith.web.feedback import counted, redirect_back
from termsmith.web.forms import cleaned
from termsmith.web.jobs import jobs_to_show
from thesaurus.core.tables.writer import Cell, csv_write
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role

PAGE_SIZE = 50
KNOWN_TERMS_SHOWN = 100


class PhrasesField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        key = forms.CharField(max_length=KEY_LENGTH)
        return list(dict.fromkeys(key.clean(item) for item in value or []))


class PhrasesForm(forms.Form):
    phrases = PhrasesField(error_messages={"required": "Tick some terms."})


class SendForm(PhrasesForm):
    token = forms.UUIDField()


@thesaurus_view(Role.VIEWER)
def missing(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    jobs = jobs_to_show(thesaurus, "read")
    scope = Scope(thesaurus, request.GET)
    context = {"jobs": jobs, "scope": scope, "query": scope.query}
    return render(request, "documents/missing.html", context | _listing(request, scope.documents()))


@thesaurus_view(Role.VIEWER)
def document_terms(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    document = get_object_or_404(documents_built(thesaurus), pk=pk)
    uses = Counter(mention.term for mention in terms_found(document).mentions)
    placed = terms_placed(thesaurus, set(uses))
    known = [(placed[term], count) for term, count in uses.most_common() if term in placed]
    context = {
        "document": document,
        "query": f"?only={pk}",
        "known": Paginator(known, KNOWN_TERMS_SHOWN).page(1),
    }
    listing = _listing(request, thesaurus.documents.filter(pk=pk))
    return render(request, "documents/document_terms.html", context | listing)


def _listing(request: Request, documents: QuerySet[Document]) -> dict[str, Any]:
    keys = missing_keys(request.thesaurus, documents)
    page = Paginator(keys, PAGE_SIZE).get_page(request.GET.get("page"))
    return {"page": page, "terms": list(missing_terms(documents, list(page)))}


@thesaurus_view(Role.VIEWER)
def missing_csv(request: Request, thesaurus: Thesaurus) -> FileResponse:
    documents = Scope(thesaurus, request.GET).documents()
    rows: list[list[Cell]] = [["term", "uses", "documents", "sentences"]]
    for term in missing_terms(documents, missing_keys(thesaurus, documents)):
        rows.append([term.label, term.uses, term.documents, term.sentences])
    return download(partial(csv_write, rows=rows), name="missing terms", extension="csv")


@thesaurus_view(Role.CURATOR)
@require_POST
def send(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    data, scope = cleaned(SendForm(request.POST)), Scope(thesaurus, request.GET)
    documents = scope.documents()
    first, *others = documents.values_list("name", flat=True)[:2] or [""]
    intake = phrases_send(
        thesaurus=thesaurus,
        documents=documents,
        keys=data["phrases"],
        name=f"From {scope.chosen.get('set', 'documents') if others else first}",
        by=request.user,
        token=data["token"],
    )
    sent = counted(intake.terms.count())
    messages.success(request, f"Sent {sent} to be categorized, as the intake “{intake}”.")
    return redirect_back(request)


@thesaurus_view(Role.CURATOR)
@require_POST
def dismiss(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    count = phrases_dismiss(thesaurus=thesaurus, keys=cleaned(PhrasesForm(request.POST))["phrases"])
    messages.success(request, f"Dismissed {counted(count, 'phrase')}, for every document.")
    return redirect_back(request)


@thesaurus_view(Role.VIEWER)
def dismissed(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    page = Paginator(thesaurus.dismissals.all(), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "documents/dismissed.html", {"page": page})


@thesaurus_view(Role.CURATOR)
@require_POST
def restore(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    count = phrases_restore(thesaurus=thesaurus, keys=cleaned(PhrasesForm(request.POST))["phrases"])
    messages.success(request, f"Restored {counted(count, 'phrase')}.")
    return redirect_back(request)
