import pytest

from tests.editing.helpers import html, skos, terms_make, texts
from tests.helpers import url
from thesaurus.health import CHECKS

AILING = """
:top a s:Concept ; s:prefLabel "Top"@en, "Sommet"@fr .
:mid a s:Concept ; s:prefLabel "Mid"@en, "pâte"@fr ; s:broader :top .
:low a s:Concept ; s:prefLabel "Low"@en, "pâté"@fr ; s:broader :mid ; s:related :top .
:egg a s:Concept ; s:prefLabel "Egg"@en, "Œuf"@fr ; s:altLabel "Egg"@en ; s:broader :hen .
:hen a s:Concept ; s:prefLabel "Hen"@en-GB, "Poule"@fr, "Poulet"@fr ; s:broader :egg .
:lone a s:Concept ; s:prefLabel "Lone" ; s:altLabel "LOW"@en, "Top"@de .
:old a s:Concept ; s:prefLabel "Mid"@en ; owl:deprecated true ;
    <http://purl.org/dc/terms/isReplacedBy> :mid .
:stray a s:Concept ; s:prefLabel "Égaré"@fr ; s:broader :old .
"""


@pytest.fixture
def ailing(thesaurus):
    return skos(thesaurus, AILING)


def findings(thesaurus, name):
    labels = dict(thesaurus.terms.values_list("pk", "label"))
    return sorted(
        " ".join([*sorted(labels[key] for key in found.terms), found.kind, found.language]).split()
        for found in CHECKS[name].find(thesaurus)
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cycles", ["Egg Hen"]),
        ("orphans", ["Lone"]),
        ("clashes", ["Egg twice en", "Hen rivals fr", "Lone Low shared en"]),
        ("languages", ["Lone fr", "Égaré en"]),
        ("related", ["Low Top related"]),
        ("deprecated", ["Mid Égaré broader"]),
    ],
)
def test_each_fault_is_found_with_a_way_to_its_fix(
    ailing, client, client_of, viewer, name, expected
):
    assert findings(ailing, name) == [line.split() for line in expected]
    address = url(ailing, "health-check", name)
    listed = html(client.get(address)).css(".findings > li")
    assert len(listed) == len(expected)
    assert all(finding.css("button, .button") for finding in listed)
    assert not texts(client_of(viewer).get(address), ".findings :is(button, .button)")
    assert f"{len(expected)} found" in client.get(address, headers={"HX-Request": "true"}).text


@pytest.mark.parametrize("name", ["cycles", "related", "deprecated"])
def test_one_click_mends_a_link(ailing, client, name):
    form = html(client.get(url(ailing, "health-check", name))).css_first(".findings form")
    fields = {node.attributes["name"]: node.attributes["value"] for node in form.css("[name]")}
    client.post(form.attributes["action"], fields)
    assert findings(ailing, name) == []
    assert ailing.terms.get(label="Égaré").broader.get().deprecated == (name != "deprecated")


def test_a_flat_list_has_no_orphans(thesaurus):
    terms_make(thesaurus, "abc")
    assert findings(thesaurus, "orphans") == []


def test_the_report_lists_every_check(thesaurus, client):
    assert len(texts(client.get(url(thesaurus, "health-report")), "main h2")) == len(CHECKS)
    for name in CHECKS:
        assert "None found" in client.get(url(thesaurus, "health-check", name)).text
