from django.http import HttpResponse
from django.shortcuts import render

from classifier.core.evidence import Outcome
from classifier.models import Evidence
from classifier.reports import misfilings
from classifier.setup import model_current, setup_of
from classifier.sources import sources_in_use
from classifier.spot_checks import precision_measured
from classifier.standing import Standing, standings_count
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.history import batches_described
from termsmith.web.jobs import jobs_to_show
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


@thesaurus_view(Role.VIEWER)
def overview(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    # Read first: if a job ends after this, the page polls once more and so misses nothing.
    jobs = jobs_to_show(thesaurus)
    setup, counts = setup_of(thesaurus), standings_count(thesaurus.terms.all())
    failed = Evidence.objects.filter(outcome=Outcome.FAILED, term__thesaurus=thesaurus)
    context = {
        "jobs": jobs,
        "counts": counts,
        "out_of_topic": counts[Standing.OUT_OF_TOPIC] + counts[Standing.NO_DOMAIN],
        "misfiled": len(misfilings(thesaurus)),
        "failed_fetches": failed.count(),
        "has_domains": thesaurus.domains.exists(),
        "has_sources": bool(sources_in_use(setup)),
        "setup": setup,
        "model": model_current(thesaurus),
        "precision": precision_measured(thesaurus),
        "batches": batches_described(thesaurus.batches.all(), limit=8),
    }
    return render(request, "overview/overview.html", context)
