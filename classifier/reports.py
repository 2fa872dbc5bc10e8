"""Reads the workers' reports against the present, leaving out what people have dealt with since."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet

from classifier.models import Report
from classifier.standing import Standing, having
from thesaurus.core.chunks import chunks
from thesaurus.editing.tops import top_terms
from thesaurus.models import Batch, Domain, Term, Thesaurus


def report_of(thesaurus: Thesaurus, kind: Report.Kind) -> Report | None:
    return thesaurus.reports.filter(kind=kind).first()


def strays(thesaurus: Thesaurus) -> QuerySet[Term]:
    """The terms that fit no domain, on the model's word or a person's."""
    terms = thesaurus.terms.exclude(pk__in=top_terms(thesaurus))  # which are domains themselves
    return terms.filter(having(Standing.OUT_OF_TOPIC) | having(Standing.NO_DOMAIN))


def strays_count(thesaurus: Thesaurus, counts: Counter[Standing]) -> int:
    """From the counts of all standings, which spares reading every term again."""
    tops = top_terms(thesaurus).filter(having(Standing.NO_DOMAIN)).count()
    return counts[Standing.OUT_OF_TOPIC] + counts[Standing.NO_DOMAIN] - tops


@dataclass(frozen=True)
class StrayGroup:
    name: str
    keys: list[int]  # the most typical first
    doubtful: list[int]  # not ticked at first


def stray_groups(thesaurus: Thesaurus) -> list[StrayGroup]:
    """The last has no name, and holds the terms that resemble no others."""
    left = set(strays(thesaurus).values_list("pk", flat=True))
    report, groups = report_of(thesaurus, Report.Kind.GROUPS), []
    for group in report.data if report else []:
        keys = [key for key in group["keys"] if key in left]
        groups.append(StrayGroup(group["name"], keys, group["doubtful"]))
        left.difference_update(group["keys"])
    return [group for group in [*groups, StrayGroup("", sorted(left), [])] if group.keys]


@dataclass(frozen=True)
class Misfiling:
    term: Term
    domain: Domain  # where cross-validation puts it
    confidence: float


def misfilings(thesaurus: Thesaurus) -> list[Misfiling]:
    """The surest first. An example that someone has looked at again here is not listed twice."""
    report = report_of(thesaurus, Report.Kind.MISFILED)
    domains = thesaurus.domains.in_bulk()
    examples = thesaurus.terms.filter(having(Standing.ASSIGNED))
    unchecked = examples.exclude(decision__batch__origin=Batch.Origin.AUDIT)
    found = []
    for rows in chunks(report.data if report else []):
        terms = unchecked.in_bulk([row["key"] for row in rows])
        found += [
            Misfiling(term, domains[row["domain"]], row["confidence"])
            for row in rows
            if (term := terms.get(row["key"]))
            and term.decision_id == row["decision"]
            and row["domain"] in domains
        ]
    return sorted(found, key=lambda misfiling: -misfiling.confidence)
