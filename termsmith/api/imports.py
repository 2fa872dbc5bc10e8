from dataclasses import replace
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from termsmith.api.endpoints import Request, operation
from termsmith.api.fields import Flag, Input, Text
from termsmith.api.jobs import JobSerializer, accepted
from thesaurus.core.errors import ConflictError, InputError
from thesaurus.core.limits import size_check
from thesaurus.editing.rules import language_check
from thesaurus.exchange.imports import JOB, import_confirm, import_discard, import_start
from thesaurus.exchange.models import Import
from thesaurus.exchange.plan import ABSENT_FATES, Options
from thesaurus.exchange.uploads import upload_store
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role

_OVERRULE = "In a conflict, take the file's side."
_ABSENT = "What to do with terms that a newer edition no longer has. Default: keep."


class NewImport(Input):
    file = serializers.FileField(max_length=255, help_text="SKOS or a spreadsheet, gzipped or not.")
    preview = serializers.BooleanField(default=False, help_text="Only report, until confirmed.")
    language = Text(max_length=35, required=False, help_text="For a thesaurus that is still empty.")
    grouping = Text(
        max_length=2000, required=False, help_text="What the domains are: see `report.choices`."
    )
    overrule = serializers.BooleanField(default=False, help_text=_OVERRULE)
    absent = serializers.ChoiceField([*ABSENT_FATES], required=False, help_text=_ABSENT)


class Confirmation(Input):
    overrule = Flag(required=False, help_text=_OVERRULE)
    absent = serializers.ChoiceField([*ABSENT_FATES], required=False, help_text=_ABSENT)


class ImportSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    state = serializers.ChoiceField(Import.State.values)
    problem = serializers.CharField(help_text="Why the file cannot be imported.")
    report = serializers.DictField(help_text="What it would change, or did change.")


class ImportBusySerializer(ImportSerializer):
    job = JobSerializer()


class Imports(APIView):
    @operation(
        "imports_start",
        Role.ADMIN,
        {202: ImportBusySerializer, 200: ImportSerializer},
        form=NewImport,
    )
    def post(self, request: Request, thesaurus: Thesaurus) -> Response:
        """Import a thesaurus file, or a newer edition

        A job stores all of it or nothing. A small file's preview is answered at once, with 200.
        """
        choices = dict(request.given)
        file, preview = choices.pop("file"), choices.pop("preview")
        size_check(file.size, file.name)
        options = Options(**choices)
        if options.language:
            language_check(options.language)
        upload = upload_store(
            thesaurus=thesaurus, name=file.name, content=file.read(), by=request.user
        )
        record = import_start(upload=upload, options=options)
        if record.problem:
            import_discard(record=record)
            raise InputError(record.problem)
        if not preview:
            import_confirm(record=record, options=options)
        return _answer(request, record)


class OneImport(APIView):
    @operation("imports_read", Role.ADMIN, {200: ImportSerializer})
    def get(self, request: Request, thesaurus: Thesaurus, id: UUID) -> Response:
        """Read an import's state and report"""
        return Response(ImportSerializer(get_object_or_404(thesaurus.imports, pk=id)).data)

    @operation("imports_discard", Role.ADMIN, {204: None})
    def delete(self, request: Request, thesaurus: Thesaurus, id: UUID) -> Response:
        """Discard an import that has not been stored"""
        import_discard(record=get_object_or_404(thesaurus.imports, pk=id))
        return Response(status=204)


class Confirm(APIView):
    @operation(
        "imports_confirm",
        Role.ADMIN,
        {202: ImportBusySerializer, 200: ImportSerializer},
        body=Confirmation,
    )
    def post(self, request: Request, thesaurus: Thesaurus, id: UUID) -> Response:
        """Store an import that was previewed"""
        record = get_object_or_404(thesaurus.imports, pk=id)
        if record.problem and not record.report:
            raise ConflictError(record.problem)
        import_confirm(record=record, options=replace(Options(**record.options), **request.given))
        return _answer(request, record)


def _answer(request: Request, record: Import) -> Response:
    shown = ImportSerializer(record).data
    if not record.is_busy:
        return Response(shown)
    return accepted(request, request.thesaurus.jobs.get(kind=JOB, subject=str(record.pk)), shown)
