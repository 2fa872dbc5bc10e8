from functools import partial
from pathlib import PurePath

from django.db.models import Count
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from classifier.counts import standings_count, thesaurus_standings_count
from classifier.standing import Standing
from termsmith.actions.sheets import SHEET_FORMATS, intake_sheet_write, terms_sheet_write
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.downloads import download
from termsmith.web.terms.filters import TermFilter
from thesaurus.exchange.vocabularies import SKOS_FORMATS, skos_write, terms_published
from thesaurus.models import Term, Thesaurus
from thesaurus.people.models import Role

SYNTAXES = {"ttl": "Turtle", "rdf": "RDF/XML", "jsonld": "JSON-LD", "nt": "N-Triples"}


@thesaurus_view(Role.VIEWER)
def export(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    counts = thesaurus_standings_count(thesaurus)
    published = standings_count(terms_published(thesaurus))
    intakes = thesaurus.intakes.filter(withdrawn_at=None)
    context = {
        "counts": counts,
        "published": published,
        "candidates": thesaurus.terms.filter(Term.CANDIDATES).count(),
        "unapproved": published[Standing.ACCEPTED] + published[Standing.REVIEW],
        "edition": thesaurus.editions.order_by("-is_rdf").values("grouping", "is_rdf").first(),
        "syntaxes": SYNTAXES,
        "intakes": intakes.annotate(size=Count("rows__term", distinct=True)).order_by("-pk")[:20],
    }
    return render(request, "exports/export.html", context)


@thesaurus_view(Role.VIEWER)
def terms(request: Request, thesaurus: Thesaurus, format: str) -> FileResponse:
    """The terms that the query string's filters match."""
    if format not in SHEET_FORMATS:
        raise Http404
    terms = TermFilter(thesaurus, request.GET).terms()
    write = partial(terms_sheet_write, thesaurus=thesaurus, terms=terms, format=format)
    return download(write, name=thesaurus.name, extension=format)


@thesaurus_view(Role.VIEWER)
def skos(request: Request, thesaurus: Thesaurus, format: str) -> FileResponse:
    if format not in SKOS_FORMATS:
        raise Http404
    write = partial(skos_write, thesaurus=thesaurus, format=format)
    return download(write, name=thesaurus.name, extension=format)


@thesaurus_view(Role.VIEWER)
def intake(request: Request, thesaurus: Thesaurus, pk: int, format: str) -> FileResponse:
    if format not in SHEET_FORMATS:
        raise Http404
    intake = get_object_or_404(thesaurus.intakes, pk=pk)
    write = partial(intake_sheet_write, intake=intake, format=format)
    return download(write, name=f"{PurePath(intake.name).stem} with domains", extension=format)
