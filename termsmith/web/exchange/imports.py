"""Importing a thesaurus: upload a file, check the preview, and confirm."""

from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from termsmith.web.access import Request, role_require, thesaurus_view
from termsmith.web.exchange.import_forms import (
    ChoicesForm,
    FileForm,
    LayoutForm,
    StartForm,
    layout_form,
)
from termsmith.web.forms import cleaned, posted, refusal_on
from termsmith.web.jobs import Jobs
from thesaurus.core.errors import InputError
from thesaurus.exchange.imports import (
    JOB,
    import_confirm,
    import_discard,
    import_preview,
    import_start,
)
from thesaurus.exchange.models import Import, Upload
from thesaurus.exchange.plan import Options
from thesaurus.exchange.uploads import upload_store
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role
from thesaurus.people.roles import role_of
from thesaurus.thesauri import thesaurus_create


def start(request: Request) -> HttpResponse:
    """A new thesaurus, from a file."""
    role_require(role_of(request.user, None), Role.ADMIN)
    form = StartForm(**posted(request))
    if form.is_valid():
        with refusal_on(form):
            content, name = form.content()
            title = form.cleaned_data["name"] or PurePath(name.removesuffix(".gz")).stem[:200]
            with transaction.atomic():
                thesaurus = thesaurus_create(name=title)
                upload = upload_store(
                    thesaurus=thesaurus, name=name, content=content, by=request.user
                )
            return redirect(import_begin(upload, starts_thesaurus=True))
    return render(request, "imports/start.html", {"form": form})


@thesaurus_view(Role.ADMIN)
def source(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    form = FileForm(**posted(request))
    if form.is_valid():
        with refusal_on(form):
            content, name = form.content()
            upload = upload_store(thesaurus=thesaurus, name=name, content=content, by=request.user)
            return redirect(import_begin(upload))
    imports = thesaurus.imports.select_related("by").defer("report")[:20]
    return render(request, "imports/source.html", {"form": form, "imports": imports})


@thesaurus_view(Role.ADMIN)
@require_POST
def adopt(request: Request, thesaurus: Thesaurus, key: UUID) -> HttpResponse:
    """Import a file that was uploaded as an intake."""
    return redirect(import_begin(get_object_or_404(thesaurus.uploads, pk=key)))


def import_begin(upload: Upload, *, starts_thesaurus: bool = False) -> Import:
    """A file that no choice in the preview could save is refused here, and leaves nothing."""
    layout, options = layout_form(upload), Options()
    with suppress(InputError):  # the preview will ask
        options = layout.options() if layout else options
    record = import_start(upload=upload, options=options, starts_thesaurus=starts_thesaurus)
    may_be_corrected = layout and (layout.doubt or not starts_thesaurus)
    if record.problem and not may_be_corrected:
        import_discard(record=record)
        raise InputError(record.problem)
    return record


@thesaurus_view(Role.ADMIN)
def preview(request: Request, thesaurus: Thesaurus, key: UUID) -> HttpResponse:
    """The query string says how a spreadsheet is read, as in an intake's preview."""
    record = get_object_or_404(thesaurus.imports, pk=key)
    layout: LayoutForm | None = None
    if record.upload and record.state == Import.State.PREVIEWED:
        layout = layout_form(record.upload, request.GET)
    try:
        options = layout and layout.options()
        if options and not options.reads_like(Options(**record.options)):
            import_preview(record=record, options=options)
    except InputError as error:
        record.problem = str(error)
    jobs = Jobs(thesaurus.jobs.filter(kind=JOB, subject=str(key)) if record.is_busy else ())
    if record.is_busy and not jobs.any_active:
        record.refresh_from_db()  # its job may have ended since
    context = {
        "record": record,
        "report": record.report,
        "reading": layout,
        "jobs": jobs,
        "form": ChoicesForm(record),
    }
    return render(request, "imports/import.html", context)


@thesaurus_view(Role.ADMIN)
@require_POST
def confirm(request: Request, thesaurus: Thesaurus, key: UUID) -> HttpResponse:
    """Start the job. A choice that changes what is compared is previewed again instead."""
    record = get_object_or_404(thesaurus.imports, pk=key)
    if record.state == Import.State.PREVIEWED and record.report:
        choices = cleaned(ChoicesForm(record, request.POST))
        options = replace(Options(**record.options), **choices)
        if record.report["is_merge"] and options.grouping != record.report["grouping"]:
            import_preview(record=record, options=options)
        else:
            import_confirm(record=record, options=options)
    return redirect(f"{record.get_absolute_url()}?{request.GET.urlencode()}".rstrip("?"))


@thesaurus_view(Role.ADMIN)
@require_POST
def discard(request: Request, thesaurus: Thesaurus, key: UUID) -> HttpResponse:
    record = get_object_or_404(thesaurus.imports, pk=key)
    import_discard(record=record)
    return redirect("import-source", thesaurus.slug) if record.thesaurus.pk else redirect("home")
