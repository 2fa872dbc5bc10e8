"""The list of documents, and adding to it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from concepts.core.readers import CHARACTER_LIMIT, FILE_SIZE_LIMIT, FORMATS
from concepts.documents import documents_delete, files_add, refusals_clear, text_add
from concepts.models import NAME_LENGTH, Document
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.documents.scope import Scope
from termsmith.web.downloads import download
from termsmith.web.feedback import counted, redirect_back
from termsmith.web.forms import KeysField, cleaned, posted, refusal_on
from termsmith.web.jobs import jobs_to_show
from thesaurus.core.tables.writer import Cell, csv_write
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role

REFUSALS_SHOWN = 100


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class AddForm(forms.Form):
    uploads = forms.Field(
        label="Files",
        required=False,
        widget=FilesInput(attrs={"accept": ",".join(FORMATS)}),
        help_text=f"Text, Markdown, HTML, Word or PDF. Up to 1,000 at once, each of up to "
        f"{FILE_SIZE_LIMIT // 2**20} MB and {CHARACTER_LIMIT:,} characters.",
    )
    text = forms.CharField(
        label="Or paste a text", required=False, widget=forms.Textarea({"rows": 9, "dir": "auto"})
    )
    title = forms.CharField(
        label="Title of the pasted text", required=False, max_length=NAME_LENGTH
    )
    set_name = forms.CharField(
        label="Set",
        required=False,
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"list": "set-names"}),
        help_text="Optional. A set has its own shared themes and list of missing terms.",
    )

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["uploads"] or self.cleaned_data["text"]):
            raise forms.ValidationError("Choose some files, or paste a text.")


class TickedForm(forms.Form):
    documents = KeysField(error_messages={"required": "Tick some documents."})


@thesaurus_view(Role.VIEWER)
def documents(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    scope = Scope(thesaurus, request.GET)
    rows = scope.documents().select_related("domain", "suggested")
    refused = thesaurus.documents.filter(state=Document.State.REFUSED)
    context = {
        "jobs": jobs_to_show(thesaurus, "read", "sort documents"),
        "scope": scope,
        "page": Paginator(rows, 50).get_page(request.GET.get("page")),
        "refusals": Paginator(refused.values_list("error", flat=True), REFUSALS_SHOWN).page(1),
    }
    return render(request, "documents/documents.html", context)


@thesaurus_view(Role.VIEWER)
def documents_csv(request: Request, thesaurus: Thesaurus) -> FileResponse:
    documents = Scope(thesaurus, request.GET).documents().select_related("domain", "suggested")
    header = ["document", "set", "words", "themes", "domain", "assigned_by", "confidence"]
    rows: list[Sequence[Cell]] = [header, *map(_row, documents.order_by("pk"))]
    return download(partial(csv_write, rows=rows), name=f"{thesaurus} documents", extension="csv")


def _row(document: Document) -> list[Cell]:
    placing: list[Cell] = ["", "", None]
    if document.domain:
        placing = [document.domain.name, "person", None]
    elif document.suggested:
        placing = [document.suggested.name, "model", round(document.confidence or 0, 3)]
    themes = [name for name, _, _ in document.outline]
    return [document.name, document.set_name, document.word_count, themes, *placing]


@thesaurus_view(Role.CURATOR)
def add(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    form = AddForm(**posted(request))
    if form.is_valid():
        data = form.cleaned_data
        shared: dict[str, Any] = {
            "thesaurus": thesaurus,
            "set_name": data["set_name"],
            "by": request.user,
        }
        with refusal_on(form, "text"):
            added = (
                [text_add(text=data["text"], title=data["title"], **shared)] if data["text"] else []
            )
            added += files_add(files=data["uploads"] or [], **shared)
            return redirect(added[0]) if len(added) == 1 else redirect("documents", thesaurus.slug)
    return render(
        request, "documents/add.html", {"form": form, "scope": Scope(thesaurus, request.GET)}
    )


@thesaurus_view(Role.CURATOR)
@require_POST
def delete(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    keys = cleaned(TickedForm(request.POST))["documents"]
    count = documents_delete(thesaurus=thesaurus, keys=keys)
    messages.success(request, f"Deleted {counted(count, 'document')}.")
    return redirect("documents", thesaurus.slug)


@thesaurus_view(Role.CURATOR)
@require_POST
def clear_refused(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    refusals_clear(thesaurus)
    return redirect_back(request)
