from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from termsmith.web.access import Request, role_require, thesaurus_view
from termsmith.web.feedback import redirect_back
from thesaurus.jobs.models import Job
from thesaurus.jobs.queue import job_cancel, job_retry
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


class Jobs(list[Job]):
    @property
    def any_active(self) -> bool:
        return any(job.is_active for job in self)

    @property
    def pressing(self) -> list[Job]:
        """Without those that are merely put off, which only the list of jobs shows."""
        return [job for job in self if not job.is_put_off]


def jobs_to_show(thesaurus: Thesaurus, *kinds: str) -> Jobs:
    """Those that are running or that need attention, of these kinds or of any."""
    jobs = thesaurus.jobs.filter(~Q(state=Job.State.DONE) | Q(failures__gt=0)).order_by("pk")
    return Jobs(jobs.filter(kind__in=kinds) if kinds else jobs)


@thesaurus_view(Role.VIEWER)
def jobs(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    context = {"jobs": Jobs(thesaurus.jobs.order_by("-started_at")[:100])}
    return render(request, "jobs/jobs.html", context)


@thesaurus_view(Role.CURATOR)
@require_POST
def cancel(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    job_cancel(get_object_or_404(thesaurus.jobs, pk=pk))
    return redirect_back(request)


@thesaurus_view(Role.CURATOR)
@require_POST
def retry(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    job = get_object_or_404(thesaurus.jobs, pk=pk)
    role_require(request.role, job.role_to_retry)
    job_retry(job)
    return redirect_back(request)
