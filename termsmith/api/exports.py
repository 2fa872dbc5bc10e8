from functools import partial

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.views import APIView

from termsmith.actions.sheets import SHEET_FORMATS, terms_sheet_write
from termsmith.api.endpoints import Request, operation
from termsmith.api.terms import TermFilters, terms_filtered
from termsmith.web.downloads import download
from thesaurus.core.errors import InputError
from thesaurus.exchange.vocabularies import SKOS_FORMATS, skos_write
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


class ExportQuery(TermFilters):
    format = serializers.ChoiceField(SHEET_FORMATS + SKOS_FORMATS, default="csv")


class Export(APIView):
    @operation("export", Role.VIEWER, {(200, "*/*"): OpenApiTypes.BINARY}, query=ExportQuery)
    def get(self, request: Request, thesaurus: Thesaurus) -> FileResponse:
        """Download the thesaurus, as SKOS or as a spreadsheet

        A spreadsheet takes the filters of the list of terms. SKOS leaves candidates out.
        """
        format = request.query.pop("format")
        if format in SHEET_FORMATS:
            terms = terms_filtered(request)
            write = partial(terms_sheet_write, thesaurus=thesaurus, terms=terms, format=format)
        elif any(request.query.values()):
            raise InputError("SKOS holds the whole thesaurus. Filters are for csv and xlsx.")
        else:
            write = partial(skos_write, thesaurus=thesaurus, format=format)
        return download(write, name=thesaurus.name, extension=format)
