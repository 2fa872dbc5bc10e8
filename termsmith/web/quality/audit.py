"""Examples that may be in the wrong domain."""

from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import render

from classifier.models import Report
from classifier.reports import misfilings, report_of
from termsmith.web.access import Request, role_require, thesaurus_view
from termsmith.web.feedback import redirect_back
from termsmith.web.jobs import jobs_to_show
from thesaurus.jobs.queue import job_enqueue
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


@thesaurus_view(Role.VIEWER)
def audit(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    if request.method == "POST":
        role_require(request.role, Role.CURATOR)
        job_enqueue(thesaurus, "audit")
        return redirect_back(request)
    jobs = jobs_to_show(thesaurus, "audit")
    page = Paginator(misfilings(thesaurus), 50).get_page(request.GET.get("page"))
    prefetch_related_objects([misfiling.term for misfiling in page], "domains")
    context = {"jobs": jobs, "page": page, "report": report_of(thesaurus, Report.Kind.MISFILED)}
    return render(request, "quality/audit.html", context)
