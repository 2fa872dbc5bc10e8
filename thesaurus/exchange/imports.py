"""Importing a thesaurus file: a preview, and then all of it or nothing."""

from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from thesaurus.bulk import statistics_refresh
from thesaurus.core.errors import ConflictError, InputError
from thesaurus.core.memory import collector_paused
from thesaurus.core.progress import Progress, no_progress
from thesaurus.core.tables.cell_text import note_text
from thesaurus.core.tables.workbooks import is_workbook
from thesaurus.core.unpacking import unpacked
from thesaurus.exchange.decisions import candidates_restore
from thesaurus.exchange.models import Import, Upload
from thesaurus.exchange.plan import Options, Plan
from thesaurus.exchange.report import report_make
from thesaurus.exchange.store import plan_store
from thesaurus.jobs.queue import job_enqueue
from thesaurus.jobs.run import Run
from thesaurus.locking import thesaurus_lock
from thesaurus.revisions import revision_raise

JOB = "import"
_QUICK_BYTES = 8 * 2**20  # read within a second or two, so the preview need not wait for a worker
_QUICK_TERMS = 20_000


def import_start(*, upload: Upload, options: Options, starts_thesaurus: bool = False) -> Import:
    record, _ = Import.objects.get_or_create(
        pk=upload.pk,
        defaults={
            "thesaurus": upload.thesaurus,
            "upload": upload,
            "by": upload.by,
            "name": upload.name,
            "starts_thesaurus": starts_thesaurus,
        },
    )
    import_preview(record=record, options=options)
    return record


def import_preview(*, record: Import, options: Options) -> None:
    """Read the file with these options: now if that is quick, and else in a job."""
    if not _advance(record, Import.State.READING, options):
        return
    if _is_quick(record):
        _preview(record)
    else:
        job_enqueue(record.thesaurus, JOB, record.pk)


@transaction.atomic
def import_confirm(*, record: Import, options: Options) -> None:
    thesaurus_lock(record.thesaurus)
    if _advance(record, Import.State.STORING, options):
        job_enqueue(record.thesaurus, JOB, record.pk)


@transaction.atomic
def import_discard(*, record: Import) -> None:
    """Forget an import that was not stored, and the empty thesaurus that was made for it."""
    thesaurus = record.thesaurus
    thesaurus_lock(thesaurus)
    if not thesaurus.uploads.filter(import__pk=record.pk).delete()[0]:
        raise ConflictError(f"{record} has already been imported.")
    thesaurus.jobs.filter(kind=JOB, subject=str(record.pk)).delete()
    in_use = thesaurus.terms.exists() or thesaurus.domains.exists() or thesaurus.uploads.exists()
    if record.starts_thesaurus and not in_use:
        thesaurus.delete()


@collector_paused()
def import_store(*, record: Import, content: bytes, progress: Progress = no_progress) -> None:
    """Merge the file into the thesaurus as it is now, which may have changed since a preview."""
    thesaurus = record.thesaurus
    progress("Reading the file", 0, 2)
    plan = Plan(thesaurus, content, record.name, Options(**record.options))
    progress("Reading the file", 1, 2)
    edition = plan.edition()
    progress("Reading the file", 2, 2)
    with transaction.atomic():
        revision_raise(thesaurus, wording=True)
        waiting = thesaurus.imports.filter(pk=record.pk, state=Import.State.STORING)
        if record.upload_id and not waiting.exists():
            raise ConflictError(f"{record} was discarded or imported in the meantime.")
        if {*thesaurus.editions.only("pk")} != {*plan.editions.values()}:
            raise ConflictError("Another file was imported in the meantime. Try again.")
        comparison = plan.compare()
        record.report = report_make(plan, comparison)
        plan_store(plan, comparison, by=record.by, progress=progress)
        candidates_restore(plan, comparison.merge.added, by=record.by)
        if edition:  # RDF supersedes both kinds, and a spreadsheet only its own
            thesaurus.editions.filter(is_rdf__in=[False, edition.is_rdf]).delete()
            edition.save()
        record.state, record.upload, record.at = Import.State.DONE, None, timezone.now()
        record.save()
        thesaurus.uploads.filter(pk=record.pk).only("pk").delete()
        statistics_refresh(terms=len(comparison.merge.added))


def run(run: Run) -> bool:
    """The job that previews a large file, and that stores any."""
    record = run.job.thesaurus.imports.filter(pk=run.job.subject).first()
    if record and record.state == Import.State.READING:
        run.progress("Reading the file", 0, 0)
        _preview(record)
    elif record and record.upload and record.state == Import.State.STORING:
        try:
            import_store(record=record, content=_content(record), progress=run.progress)
        except (InputError, ConflictError) as error:
            stuck = Import.objects.filter(pk=record.pk, state=Import.State.STORING)
            stuck.update(state=Import.State.PREVIEWED, problem=note_text(str(error)))
    return True


def _advance(record: Import, state: Import.State, options: Options) -> bool:
    """False once the import is confirmed, so that a form sent twice changes nothing."""
    unconfirmed = (Import.State.READING, Import.State.PREVIEWED)
    rows = Import.objects.filter(pk=record.pk, state__in=unconfirmed)
    advanced = rows.update(state=state, options=asdict(options), problem="")
    record.refresh_from_db(fields=["state", "options", "problem"])
    return bool(advanced)


def _content(record: Import) -> bytes:
    if not record.upload:
        raise ConflictError(f"{record} has already been imported.")
    return bytes(record.upload.content)


def _is_quick(record: Import) -> bool:
    content = _content(record)
    limit = _QUICK_BYTES // 10 if is_workbook(content) else _QUICK_BYTES  # a workbook is zipped
    try:
        unpacked(content, record.name, limit=limit)
    except InputError:
        return False
    return record.thesaurus.terms.count() <= _QUICK_TERMS


@collector_paused()
def _preview(record: Import) -> None:
    content, options = _content(record), Options(**record.options)
    try:
        plan = Plan(record.thesaurus, content, record.name, options)
        record.report = report_make(plan, plan.compare())
    except InputError as error:
        record.report, record.problem = {}, note_text(str(error))
    record.state = Import.State.PREVIEWED
    Import.objects.filter(pk=record.pk, state=Import.State.READING).update(
        state=record.state, options=record.options, report=record.report, problem=record.problem
    )
