"""What only an admin may do, a curator can neither take back nor start again."""

import pytest

from tests.editing.helpers import ZOO, skos
from tests.helpers import add, url
from thesaurus.jobs.models import Job


def test_only_an_admin_undoes_an_import(thesaurus, admin, curator, client_of):
    address = url(thesaurus, "undo", skos(thesaurus, ZOO).batches.get().pk)
    assert client_of(curator).post(address).status_code == 403
    assert client_of(admin).post(address).status_code == 302


def test_a_curator_undoes_the_domains_of_an_intake(thesaurus, curator, client_of):
    batch = add(thesaurus, "term,domain\noak,Trees\n").batch
    assert client_of(curator).post(url(thesaurus, "undo", batch.pk)).status_code == 302
    assert not thesaurus.terms.get().domains.exists()


@pytest.mark.parametrize(
    ("kind", "allowed"), [("search", False), ("import", False), ("fetch", True)]
)
def test_which_jobs_a_curator_retries(thesaurus, curator, client_of, kind, allowed):
    job = thesaurus.jobs.create(kind=kind, subject="x", state=Job.State.CANCELLED)
    client, address = client_of(curator), url(thesaurus, "job-retry", job.pk)
    assert (address in client.get(url(thesaurus, "jobs")).text) == allowed
    client.post(address)
    job.refresh_from_db()
    assert job.is_active == allowed
