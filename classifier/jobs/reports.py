"""Jobs that study a whole thesaurus and leave a report."""

from dataclasses import asdict
from typing import Any

from classifier.core import evaluation
from classifier.core.audit import misfiled_find
from classifier.core.entities import Entity
from classifier.core.grouping import groups_find
from classifier.evidence.entities import entities_load
from classifier.models import Report
from classifier.reports import strays
from classifier.setup import setup_of
from classifier.training.pools import pool_for
from classifier.training.roster import Roster, roster_read
from classifier.training.vectors import StoredVectors
from thesaurus.core.chunks import chunks
from thesaurus.jobs.run import Run


def group(run: Run) -> bool:
    thesaurus = run.job.thesaurus
    setup = setup_of(thesaurus)
    roster = roster_read(setup)
    keys = sorted(roster.keys.intersection(strays(thesaurus).values_list("pk", flat=True)))
    groups = groups_find(pool_for(setup, roster, run.progress), keys) if keys else []
    return _report(run, roster, [asdict(group) for group in groups])


def audit(run: Run) -> bool:
    thesaurus = run.job.thesaurus
    setup = setup_of(thesaurus)
    decisions = dict(thesaurus.terms.exclude(decision=None).values_list("pk", "decision"))
    roster = roster_read(setup)
    pool = pool_for(setup, roster, run.progress)
    misfiled = [
        {
            "key": found.key,
            "decision": decisions.get(found.key),
            "domain": roster.domain_keys[found.domain],
            "confidence": found.confidence,
        }
        for found in misfiled_find(pool, domains=roster.domains, examples=roster.examples)
    ]
    return _report(run, roster, misfiled)


def evaluate(run: Run) -> bool:
    setup = setup_of(run.job.thesaurus)
    roster = roster_read(setup)
    entities: dict[int, Entity] = {}
    for keys in chunks(evaluation.evaluation_keys(roster.examples)):
        entities |= entities_load(setup, keys)
    report = evaluation.evaluate(
        entities,
        domains=roster.domains,
        examples=roster.examples,
        options=setup.options,
        store=StoredVectors(run.job.thesaurus),
        progress=run.progress,
    )
    return _report(run, roster, asdict(report))


def _report(run: Run, roster: Roster, data: Any) -> bool:
    Report.objects.update_or_create(
        thesaurus=run.job.thesaurus,
        kind=run.job.kind,
        defaults={"data": data, "example_count": len(roster.examples)},
    )
    return True
