"""Adding terms: paste or upload, check how the columns were read, and confirm."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from termsmith.web.access import Request, thesaurus_view
from termsmith.web.exchange.imports import import_begin
from termsmith.web.exchange.table_reading import ColumnsForm
from termsmith.web.forms import posted, refusal_on
from thesaurus.core.errors import InputError
from thesaurus.core.limits import size_check
from thesaurus.core.reading import is_thesaurus
from thesaurus.core.skos.syntaxes import is_rdf
from thesaurus.core.unpacking import unpacked
from thesaurus.exchange.uploads import upload_store
from thesaurus.intakes.add import intake_add
from thesaurus.intakes.plan import Plan
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


class SourceForm(forms.Form):
    file = forms.FileField(
        required=False,
        label="Upload a file",
        help_text="CSV, TSV, Excel, OpenDocument or a plain list.",
    )
    text = forms.CharField(
        required=False,
        strip=False,
        label="Or paste terms",
        help_text="One term a line, or cells copied from a spreadsheet.",
        widget=forms.Textarea({"rows": 9, "spellcheck": "false"}),
    )

    def content(self) -> tuple[bytes, str]:
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(file) == bool(text.strip()):
            raise InputError("Either choose a file or paste some terms.")
        if not file:
            return text.encode("utf-8-sig"), "Pasted text"  # marked, so that nothing is guessed
        size_check(file.size, file.name)
        return file.read(), file.name


class ConfirmForm(forms.Form):
    name = forms.CharField(max_length=200, label="Name of this list")
    overrule = forms.BooleanField(
        required=False, label="Let this file's domains replace earlier decisions"
    )


@thesaurus_view(Role.CURATOR)
def source(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    form = SourceForm(**posted(request))
    if form.is_valid():
        with refusal_on(form):
            content, name = form.content()
            # This also refuses what is neither RDF nor a table, so that it is never stored.
            is_import = is_thesaurus(content, name, or_flat=not thesaurus.terms.exists())
            if request.role < Role.ADMIN and is_rdf(*unpacked(content, name)):
                raise InputError(f"{name} is a whole thesaurus, which an admin can import.")
            upload = upload_store(thesaurus=thesaurus, name=name, content=content, by=request.user)
            if is_import and request.role >= Role.ADMIN:
                return redirect(import_begin(upload))
            return redirect("intake-preview", thesaurus.slug, upload.pk)
    return render(request, "intakes/source.html", {"form": form})


@thesaurus_view(Role.CURATOR)
def preview(request: Request, thesaurus: Thesaurus, key: UUID) -> HttpResponse:
    if stored := thesaurus.intakes.filter(token=key).first():
        return redirect(stored)
    upload = get_object_or_404(thesaurus.uploads, pk=key)
    reading = ColumnsForm(upload, request.GET)
    form = ConfirmForm(**posted(request), initial={"name": upload.name[:200]})
    context = {"upload": upload, "reading": reading, "form": form}
    may_add_domains = request.role >= Role.ADMIN
    try:
        table, columns = reading.table, reading.columns()
        if form.is_valid():
            intake = intake_add(
                thesaurus=thesaurus,
                table=table,
                columns=columns,
                by=request.user,
                may_add_domains=may_add_domains,
                token=key,
                **form.cleaned_data,
            )
            upload.delete()
            return redirect(intake)
        plan = Plan(thesaurus, table, columns, may_add_domains=may_add_domains)
    except InputError as error:
        return render(request, "intakes/preview.html", {**context, "problem": error})
    return render(request, "intakes/preview.html", {**context, "plan": plan})
