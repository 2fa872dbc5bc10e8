"""What a thesaurus's people should know, or be asked, about its web sources."""

from dataclasses import dataclass

from classifier.core.evidence import Outcome
from classifier.evidence.web.queue import terms_unqueued, webs_in_use
from classifier.models import Evidence, Setup, WebSetup

# Wikipedia is offered when at least this many terms, and this share of them, have no evidence.
OFFER_TERMS = 5
OFFER_SHARE = 0.2


@dataclass(frozen=True)
class WebStatus:
    web: WebSetup
    unqueued: int  # terms that will not be searched for unless someone asks
    failed: int  # those of them that were tried


def web_statuses(setup: Setup) -> list[WebStatus]:
    statuses = []
    for web in webs_in_use(setup):
        terms = terms_unqueued(setup, web)
        failed = Evidence.objects.filter(outcome=Outcome.FAILED, source=web.source).values("term")
        count = terms.count()
        statuses.append(WebStatus(web, count, count and terms.filter(pk__in=failed).count()))
    return statuses


def wikipedia_offer(setup: Setup, term_count: int) -> int:
    """The number of terms that no source knows as a whole, if that is reason to offer it."""
    if setup.wikipedia_declined or webs_in_use(setup):
        return 0
    unknown = setup.unknown_count
    return unknown if unknown >= max(OFFER_TERMS, OFFER_SHARE * term_count) else 0
