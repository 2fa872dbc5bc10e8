"""The health report. Each check is asked for separately, so that none waits for another."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.vary import vary_on_headers

from termsmith.web.access import Request, thesaurus_view
from thesaurus.health import CHECKS, Finding
from thesaurus.models import Term, Thesaurus
from thesaurus.people.models import Role

PAGE_SIZE = 50
PREVIEW_SIZE = 4
TERMS_SHOWN = 12  # of one finding


@thesaurus_view(Role.VIEWER)
def report(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    return render(request, "health/report.html", {"checks": CHECKS})


@thesaurus_view(Role.VIEWER)
@vary_on_headers("HX-Request")
def check(request: Request, thesaurus: Thesaurus, name: str) -> HttpResponse:
    if name not in CHECKS:
        raise Http404
    findings = CHECKS[name].find(thesaurus)
    languages = Counter(finding.language for finding in findings if finding.language)
    if (language := request.GET.get("language")) in languages:
        findings = [finding for finding in findings if finding.language == language]
    size = PREVIEW_SIZE if request.htmx else PAGE_SIZE
    page = Paginator(findings, size).get_page(request.GET.get("page"))
    here = reverse("health-report", args=[thesaurus.slug])
    context = {
        "name": name,
        "check": CHECKS[name],
        "page": page,
        "rows": _rows(list(page)),
        "languages": sorted(languages.items()),
        "back": here if request.htmx else request.get_full_path(),
    }
    return render(request, "health/_preview.html" if request.htmx else "health/check.html", context)


def _rows(findings: Sequence[Finding]) -> list[dict[str, Any]]:
    keys = {key for finding in findings for key in finding.terms[: TERMS_SHOWN + 1]}
    terms = Term.objects.prefetch_related("domains", "broader", "replaced_by").in_bulk(keys)
    rows = []
    for finding in findings:
        own = [terms.get(key) for key in finding.terms[: TERMS_SHOWN + 1]]
        if None in own:  # removed since the check ran
            continue
        rows.append(
            {
                "finding": finding,
                "terms": own[:TERMS_SHOWN],
                "more": max(len(finding.terms) - TERMS_SHOWN, 0),
                "links": list(zip(own, [*own[1:], *own[:1]], strict=True))[:TERMS_SHOWN],
            }
        )
    return rows
