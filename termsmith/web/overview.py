from django.http import HttpResponse
from django.shortcuts import render

from classifier.counts import thesaurus_standings_count
from classifier.parents.queue import unplaced
from classifier.reports import misfilings, strays_count
from classifier.review.spot_checks import precision_measured
from classifier.setup import model_current, setup_of
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.jobs import jobs_to_show
from termsmith.web.terms.comments import teamwork
from termsmith.web.terms.evidence import evidence_notices
from thesaurus.history import batches_since, steps_of
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


@thesaurus_view(Role.VIEWER)
def overview(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    # Read first: if a job ends after this, the page polls once more and so misses nothing.
    jobs = jobs_to_show(thesaurus)
    setup, counts = setup_of(thesaurus), thesaurus_standings_count(thesaurus)
    context = {
        "jobs": jobs,
        "counts": counts,
        "out_of_topic": strays_count(thesaurus, counts),
        "misfiled": len(misfilings(thesaurus)),
        "unplaced": unplaced(thesaurus).count(),
        "has_domains": thesaurus.domains.exists(),
        **evidence_notices(setup, jobs, counts.total()),
        **teamwork(thesaurus, request.user),
        "setup": setup,
        "model": model_current(thesaurus),
        "precision": precision_measured(thesaurus),
        "steps": steps_of(batches_since(thesaurus)[:8]),
    }
    return render(request, "overview/overview.html", context)
