"""Every URL, by GET and by POST, as everyone who might try it."""

from collections import Counter
from contextlib import contextmanager

from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection, models, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.access import pages
from tests.access.pages import IN_A_THESAURUS, addresses, entries, names_served
from tests.helpers import add, said, token
from thesaurus.people.models import Role
from thesaurus.people.roles import person_add
from thesaurus.thesauri import thesaurus_create

ALL_IN_A_THESAURUS = " ".join(IN_A_THESAURUS.values())


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def statuses(client, address):
    with undone():
        return {client.get(address).status_code, client.post(address).status_code}


def test_the_table_knows_every_url_once():
    tables = (pages.OPEN, pages.WITH_A_SECRET, pages.SIGNED_IN, pages.INSTALLATION_ADMIN)
    listed = [name for table in (*tables, *IN_A_THESAURUS.values()) for name in entries(table)]
    assert Counter(names_served()) == Counter(listed)


def test_without_signing_in_nothing_opens(things, client):
    closed = addresses(f"{pages.SIGNED_IN} {pages.INSTALLATION_ADMIN}", things)
    for name, address in (closed | addresses(ALL_IN_A_THESAURUS, things, things["slug"])).items():
        for response in client.get(address), client.post(address):
            assert response.headers.get("Location", "").startswith("/sign-in/?next="), name
    for name, address in addresses(pages.OPEN, things).items():
        assert client.get(address).status_code == 200, name


def test_each_role_gets_its_pages_and_no_others(things, thesaurus, viewer, curator, client_of):
    owner = person_add(name="owner", role=Role.ADMIN, thesaurus=thesaurus)
    for role, user in zip(Role, (viewer, curator, owner), strict=True):
        client = client_of(user)
        for needed, table in IN_A_THESAURUS.items():
            for name, address in addresses(table, things, thesaurus.slug).items():
                if role < needed:
                    assert statuses(client, address) == {403}, (role, name)
                elif role == needed:
                    assert statuses(client, address) & {200, 302, 400}, (role, name)
        for name, address in addresses(pages.INSTALLATION_ADMIN, things).items():
            assert statuses(client, address) - {405} == {403}, (role, name)


def test_to_outsiders_a_thesaurus_does_not_exist(things, stranger, admin, client_of):
    for user in stranger, User.objects.create(username="nobody"):
        client = client_of(user)
        for name, address in addresses(ALL_IN_A_THESAURUS, things, things["slug"]).items():
            assert statuses(client, address) == {404}, name
        for name, address in addresses(pages.SIGNED_IN, things).items():
            assert "canary" not in client.get(address).text, name
    for client in Client(), client_of(admin):  # no session stands in for a secret
        for name, address in addresses(pages.WITH_A_SECRET, things).items():
            assert statuses(client, address) <= {401, 404}, name


def test_a_viewer_writes_nothing(things, viewer, client_of):
    client = client_of(viewer)
    for name, address in addresses(IN_A_THESAURUS[Role.VIEWER], things, things["slug"]).items():
        with CaptureQueriesContext(connection) as queries:
            client.get(address), client.post(address, fields_naming(things))
        assert not writes(queries), name


def test_anothers_things_cannot_be_named_under_ones_own_slug(things, client_of):
    """Neither in the address, nor in the query string or the form."""
    theirs = rows()
    own = thesaurus_create(name="Own")
    add(own, "term,domain\noak,Trees\nash,\n")
    client = client_of(person_add(name="outsider", role=Role.ADMIN, thesaurus=own))
    borrowed = addresses(ALL_IN_A_THESAURUS, things, own.slug)
    for name, arguments in entries(ALL_IN_A_THESAURUS).items():
        is_theirs = any(isinstance(things[argument], models.Model) for argument in arguments)
        if is_theirs and name != "batch-confirm":  # which says that the domain has been deleted
            assert statuses(client, borrowed[name]) - {405} == {404}, name

    mine = things | {"term": own.terms.last(), "domain": own.domains.get()}
    targets = {*borrowed.values(), *addresses(ALL_IN_A_THESAURUS, mine, own.slug).values()}
    for target in sorted(targets):
        with undone():
            fields, written = fields_naming(things), []
            for send in client.get, client.post:
                with CaptureQueriesContext(connection) as queries:
                    response = send(target, fields)
                assert b"canary" not in response.getvalue() + said(response).encode(), target
                written += writes(queries)
            if written:
                now = rows()
                assert {key: now.get(key) for key in theirs} == theirs, target
                assert not links_to(theirs, {k: now[k] for k in now.keys() - theirs}), target


def writes(queries):
    return [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def fields_naming(things):
    """What the pages' forms call a term, a domain and so on."""
    names = {
        "term": "term terms shown ticked synonym_of into other replacements broader related parent",
        "domain": "domain domains pick suggested",
        "intake": "intake",
        "document": "document documents",
    }
    keys = {field: things[thing].pk for thing, fields in names.items() for field in fields.split()}
    return keys | {"token": token(), "origin": "edit", "action": "assign"}


def rows():
    return {
        (model, row[model._meta.pk.attname]): row
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in ("auth", "contenttypes", "sessions", "axes")
        for row in model.objects.values()
    }


def links_to(targets, rows):
    return [
        (model, field.name)
        for (model, _), row in rows.items()
        for field in model._meta.concrete_fields
        if field.is_relation and (field.related_model, row[field.attname]) in targets
    ]
