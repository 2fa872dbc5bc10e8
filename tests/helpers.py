import uuid

from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils import timezone

from classifier.standing import placements
from thesaurus.core.tables.columns import columns_guess
from thesaurus.core.tables.reader import table_read
from thesaurus.decisions import Verdict, decisions_record
from thesaurus.intakes.add import intake_add
from thesaurus.jobs.runner import batch_run, jobs_due
from thesaurus.models import Batch, Term

KITCHEN = """term,domain
apple,Fruit
pear,Fruit
cherry,Fruit
hammer,Tools
chisel,Tools
pliers,Tools
violin,Music
flute,Music
piano,Music
plum,
mango,
peach,
apricot,
wrench,
screwdriver,
mallet,
hacksaw,
cello,
oboe,
trumpet,
harp,
"""


def add(thesaurus, text, *, name="terms.csv", by=None, may_add_domains=True, **options):
    """An intake of this text or these bytes."""
    table = table_read(text.encode() if isinstance(text, str) else text, name)
    return intake_add(
        thesaurus=thesaurus,
        name=name,
        table=table,
        columns=columns_guess(table),
        by=by,
        may_add_domains=may_add_domains,
        **options,
    )


def work(thesaurus):
    """Run its jobs to their end, without waiting for those that were put off."""
    while True:
        thesaurus.jobs.update(next_attempt_at=timezone.now())
        if not batch_run(jobs_due().filter(thesaurus=thesaurus)):
            return


def term(thesaurus, label):
    return thesaurus.terms.get(label=label)


def domain(thesaurus, name):
    return thesaurus.domains.get(name=name)


def placed(thesaurus, label):
    return next(placements(thesaurus, [term(thesaurus, label).pk]))


def domains_of(thesaurus, label):
    return [own.name for own in placed(thesaurus, label).domains]


def decide(thesaurus, labels, *names, state=Term.State.ASSIGNED, by=None, **details):
    """Give one term, or a list of them, the named domains or another state."""
    verdict = Verdict(state, [domain(thesaurus, name).pk for name in names], **details)
    labels = [labels] if isinstance(labels, str) else labels
    verdicts = {term(thesaurus, label).pk: verdict for label in labels}
    return decisions_record(thesaurus=thesaurus, verdicts=verdicts, by=by, origin=Batch.Origin.EDIT)


def url(thesaurus, name, *args):
    return reverse(name, args=[thesaurus.slug, *args])


def token():
    return str(uuid.uuid4())


def said(response):
    """The messages that a response queued."""
    return " ".join(map(str, get_messages(response.wsgi_request)))
