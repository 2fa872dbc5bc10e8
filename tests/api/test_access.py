"""Every operation, as everyone who might try it. A new one fails a test until it is listed."""

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from termsmith.api import urls
from tests.access.test_walk import writes
from tests.api.caller import TEXT, TURTLE, Caller, error_of
from tests.helpers import add, decide, domain, term, work
from thesaurus.domains import domain_edit
from thesaurus.people.models import Role
from thesaurus.people.roles import person_add
from thesaurus.thesauri import thesaurus_find

TABLE = {
    Role.VIEWER: """
        get:thesaurus get:terms get:term:term post:categorize get:domains get:domain:domain
        get:decisions get:documents get:document:document get:document-graph:document
        get:export get:jobs get:job:job
    """,
    Role.CURATOR: """
        post:terms get:review post:review post:review-skip:term post:decisions post:batches
        post:undo:batch post:documents delete:document:document
        post:job-cancel:job post:job-retry:job
    """,
    Role.ADMIN: """
        post:domains patch:domain:domain delete:domain:domain post:domain-merge:domain
        post:imports get:import:import delete:import:import post:import-confirm:import
    """,
}
OPERATIONS = [(role, *entry.split(":")) for role, rows in TABLE.items() for entry in rows.split()]


@pytest.fixture
def keys(kitchen, admin_api):
    document = admin_api.post("documents/", text=TEXT).json()
    work(kitchen)
    return {
        "term": term(kitchen, "plum").pk,
        "domain": domain(kitchen, "Fruit").pk,
        "batch": decide(kitchen, "oboe", "Music").pk,
        "job": document["job"]["id"],
        "document": document["id"],
        "import": admin_api.upload("imports/", "t.ttl", TURTLE, preview=True).json()["id"],
    }


def walk(client, slug, keys):
    """Each operation, its response and what it wrote, which is then undone."""
    for needed, method, name, *things in OPERATIONS:
        address = reverse(f"api:{name}", args=[slug, *map(keys.get, things)])
        body = '{"terms": ["lime"]}' if name == "categorize" else "{}"
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            response = client.generic(method.upper(), address, body, "application/json")
            transaction.set_rollback(True)
        yield (needed, method, name, *things), response, writes(queries)


def test_the_table_knows_every_operation():
    served = [
        (method, pattern.name)
        for pattern in urls.in_thesaurus
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(pattern.callback.view_class, method)
    ]
    assert sorted(served) == sorted(operation[1:3] for operation in OPERATIONS)
    outside = [pattern.name for pattern in urls.urlpatterns if hasattr(pattern, "name")]
    assert outside == ["schema", "docs", "thesauri", "unknown"]


def test_each_role_gets_its_operations_and_no_others(keys, kitchen, viewer, curator):
    owner = person_add(name="owner", role=Role.ADMIN, thesaurus=kitchen)
    for role, user in zip(Role, (viewer, curator, owner), strict=True):
        caller = Caller(user, kitchen)
        for operation, response, written in walk(caller.client, kitchen.slug, keys):
            allowed = {403} if role < operation[0] else {200, 202, 204, 400, 415}
            assert response.status_code in allowed, (role, operation)
            assert role > Role.VIEWER or not written, operation
        assert error_of(caller.post("..", name="New"))[0] == 403


def test_a_read_only_token_changes_nothing(keys, kitchen, admin):
    caller = Caller(admin, kitchen, read_only=True)
    for operation, response, written in walk(caller.client, kitchen.slug, keys):
        reads = operation[1] == "get" or operation[2] == "categorize"
        assert (response.status_code, written) == (200 if reads else 403, []), operation
    assert error_of(caller.post("..", name="New")) == (403, "This token is read-only.")


def test_only_a_live_token_for_the_api_lets_anyone_in(keys, kitchen, admin, viewer, client_of):
    revoked, reconciling = Caller(viewer, kitchen), Caller(admin, kitchen, reconciles=kitchen)
    viewer.tokens.all().delete()
    for client in Client(), client_of(admin), revoked.client, reconciling.client:
        assert error_of(client.get(reverse("api:thesauri")))[0] == 401
        for operation, response, _ in walk(client, kitchen.slug, keys):
            assert error_of(response)[0] == 401, operation
            assert response["WWW-Authenticate"] == "Bearer"


def test_to_a_stranger_nothing_in_the_thesaurus_exists(keys, kitchen, stranger):
    caller = Caller(stranger, kitchen)
    assert [own["slug"] for own in caller.listed("..")] == ["other"]
    for operation, response, _ in walk(caller.client, kitchen.slug, keys):
        assert error_of(response) == error_of(caller.get("../absent/")), operation
    for operation, response, written in walk(caller.client, "other", keys):
        if len(operation) > 3:
            assert response.status_code in (400, 404) and not written, operation


def test_anothers_things_cannot_be_named_in_a_body_or_a_query(keys, kitchen, stranger):
    other = thesaurus_find("Other")
    add(other, "term,domain\noak,Trees\nash,\n")
    caller, ash, trees = Caller(stranger, other), term(other, "ash").pk, domain(other, "Trees").pk
    batches = other.batches.count()
    for response in (
        caller.post("decisions/", term=keys["term"], domains=[trees]),
        caller.post("decisions/", term=ash, domains=[keys["domain"]]),
        caller.post("decisions/", term=ash, state="synonym", synonym_of=keys["term"]),
        caller.post(f"domains/{trees}/merge/", into=keys["domain"]),
        caller.post(f"domains/{keys['domain']}/merge/", into=trees),
        caller.get("terms/", domain=keys["domain"]),
        caller.get("review/", domain=keys["domain"]),
    ):
        assert error_of(response)[0] in (404, 409, 422)
    assert other.batches.count() == batches
    assert caller.listed("decisions/", batch=keys["batch"]) == []


def test_only_an_admin_undoes_a_change_to_a_domain(kitchen, admin, api, admin_api):
    change = domain_edit(domain=domain(kitchen, "Fruit"), name="Food", description="", by=admin)
    assert api.post(f"decisions/batches/{change.pk}/undo/").status_code == 403
    assert admin_api.post(f"decisions/batches/{change.pk}/undo/").status_code == 200
    assert domain(kitchen, "Fruit")
