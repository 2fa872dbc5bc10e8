import json

import pytest
from django.test import Client

from tests.helpers import add, term, url
from thesaurus.models import Label, Note
from thesaurus.people.credentials import token_issue

TERMS = """term,domain
Planets,Sky
Mercury,Sky
Quicksilver,Metals
Painting,Art
Paintings,Art
Public libraries,Art
Undecided,
"""


@pytest.fixture
def service(thesaurus, viewer):
    """The address. "Mercury" names a planet, and is another label of a metal."""
    add(thesaurus, TERMS)
    metal = term(thesaurus, "Quicksilver")
    Label.of(metal, "Mercury", kind=Label.Kind.ALTERNATIVE).save()
    Label.of(metal, "Vif-argent", language="fr").save()
    Label.of(metal, "Hydrargyrum", kind=Label.Kind.HIDDEN).save()
    Note.objects.create(term=metal, text="A liquid metal.")
    term(thesaurus, "Mercury").broader.add(term(thesaurus, "Planets"))
    return url(thesaurus, "reconcile", token_issue(user=viewer, reconciles=thesaurus))


@pytest.fixture
def ask(service):
    """Names and `match` of the candidates, asked for as OpenRefine asks: with no CSRF token."""

    def candidates(text, **options):
        form = {"queries": json.dumps({"q0": {"query": text, **options}})}
        reply = Client(enforce_csrf_checks=True).post(service.rstrip("/"), form).json()
        return [(found["name"], found["match"]) for found in reply["q0"]["result"]]

    return candidates
