"""How well the model does on this thesaurus's own examples."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render

from classifier.core.methods import METHODS
from classifier.models import Report
from classifier.reports import report_of
from classifier.standing import placements
from termsmith.web.access import Request, role_require, thesaurus_view
from termsmith.web.feedback import redirect_back
from termsmith.web.jobs import jobs_to_show
from termsmith.web.quality.charts import SHARE, Chart, chart_of
from thesaurus.jobs.queue import job_enqueue
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role

MATRIX_DOMAINS = 25  # more do not fit a page; the commonest mix-ups are listed instead
CCL_CURVES = 6


@thesaurus_view(Role.VIEWER)
def quality(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    if request.method == "POST":
        role_require(request.role, Role.CURATOR)
        job_enqueue(thesaurus, "evaluate")
        return redirect_back(request)
    context: dict[str, Any] = {"jobs": jobs_to_show(thesaurus, "evaluate")}
    if report := report_of(thesaurus, Report.Kind.QUALITY):
        context |= {"report": report, **_charts(report.data), **_confusion(report.data)}
    return render(request, "quality/quality.html", context)


@thesaurus_view(Role.VIEWER)
def cell(request: Request, thesaurus: Thesaurus, actual: int, suggested: int) -> HttpResponse:
    """The terms behind one cell of the confusion matrix."""
    report = report_of(thesaurus, Report.Kind.QUALITY)
    if not (report and (keys := _cells(report.data).get((actual, suggested)))):
        raise Http404
    page = Paginator(keys, 50).get_page(request.GET.get("page"))
    context = {
        "actual": report.data["domains"][actual]["name"],
        "suggested": report.data["domains"][suggested]["name"],
        "page": page,
        "placements": list(placements(thesaurus, page.object_list)),
    }
    return render(request, "quality/cell.html", context)


def _charts(data: dict[str, Any]) -> dict[str, list[Chart]]:
    def f1(curves: list[dict[str, Any]]) -> dict[str, list[tuple[float, float]]]:
        return {c["name"]: [(point["x"], point["f1"]) for point in c["points"]] for c in curves}

    tradeoff = {"Precision": [(point["share"], point["precision"]) for point in data["tradeoff"]]}
    snippets, ccl = f1(data["by_snippets"]), f1(data["by_ccl"][:CCL_CURVES])
    methods = f1(data["by_method"])
    in_use = {name: line for name, line in methods.items() if name == METHODS[data["method"]].title}
    per_domain = "Examples per domain"
    return {
        "charts": [
            chart_of("How right are accepted terms?", "Share accepted", tradeoff, x_format=SHARE),
            chart_of("Would more examples help? (F1)", per_domain, in_use, x_format="d"),
            chart_of("Would more snippets help? (F1)", "Snippets per term", snippets, x_format="d"),
        ],
        "comparisons": [
            chart_of("Each method (F1)", per_domain, methods, x_format="d"),
            chart_of("Best settings of Class Context Lexicons (F1)", per_domain, ccl, x_format="d"),
        ],
    }


def _cells(data: dict[str, Any]) -> dict[tuple[int, int], list[int]]:
    return {(cell["actual"], cell["suggested"]): cell["keys"] for cell in data["confusion"]}


def _confusion(data: dict[str, Any]) -> dict[str, Any]:
    names = [domain["name"] for domain in data["domains"]]
    counts = {place: len(keys) for place, keys in _cells(data).items()}
    if len(names) > MATRIX_DOMAINS:
        wrong = sorted((p for p in counts if p[0] != p[1]), key=counts.__getitem__, reverse=True)
        return {"mix_ups": [(names[a], names[s], a, s, counts[a, s]) for a, s in wrong[:30]]}
    matrix = []
    for row, name in enumerate(names):
        own = [counts.get((row, column), 0) for column in range(len(names))]
        shades = [sum(count > share * sum(own) for share in (0, 0.1, 0.5)) for count in own]
        matrix.append((name, list(zip(own, shades, strict=True))))
    return {"matrix": matrix}
