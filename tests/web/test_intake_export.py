"""An intake's export gives the curator's own spreadsheet back."""

import csv
import io

import pytest

from classifier.core.entities import Route
from classifier.models import Suggestion
from tests.helpers import add, decide, domains_of, placed, url, work
from thesaurus.thesauri import thesaurus_create

SHEET = """Spring list
ref;Term;Domain;shelf

007;kiwi;Fruit;=SUM(A1)
008;banjo;;"a;b"
009;lime;;NA
010;thing;;
011;fig;;
"""


@pytest.fixture
def download(kitchen, viewer, client_of):
    def get(intake, format="csv"):
        response = client_of(viewer).get(url(kitchen, "export-intake", intake.pk, format))
        return response.getvalue()

    return get


@pytest.fixture
def intake(kitchen):
    intake = add(kitchen, SHEET)
    work(kitchen)
    Suggestion.objects.filter(term__label="banjo").update(route=Route.ACCEPT, confidence=0.97)
    decide(kitchen, "thing", state="rejected", reason="Too vague")
    decide(kitchen, "fig", "Fruit", state="approved")
    return intake


def test_every_row_and_column_comes_back_in_order(intake, download):
    rows = list(csv.reader(io.StringIO(download(intake).decode("utf-8-sig")), delimiter=";"))
    given = list(csv.reader(io.StringIO(SHEET.replace("=", "'=")), delimiter=";"))
    assert [row[:4] for row in rows] == given
    assert rows[1][4:7] == ["termsmith_domain", "confidence", "assigned_by"]
    assert rows[3][4:7] == ["Fruit", "", "person"]
    assert rows[4][4:7] == ["Music", "0.97", "model"]
    assert (rows[5][4], rows[5][7], rows[5][8]) == ("", "Fruit", "review")


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_importing_it_makes_no_example_of_a_guess(intake, download, format):
    copy = thesaurus_create(name="Copy")
    add(copy, download(intake, format), name=f"export.{format}")
    assert dict(copy.terms.values_list("label", "state")) == {
        "kiwi": "assigned",
        "banjo": "undecided",
        "lime": "undecided",
        "thing": "rejected",
        "fig": "approved",
    }
    assert placed(copy, "thing").reason == "Too vague"


def test_a_guess_that_the_curator_corrected_in_the_file_is_theirs(kitchen, intake, download):
    add(kitchen, download(intake).replace(b";Music;0.97", b";Tools;0.97"))
    assert (placed(kitchen, "banjo").standing, domains_of(kitchen, "banjo")) == (
        "assigned",
        ["Tools"],
    )


def test_a_plain_list_gains_a_header_so_that_guesses_stay_marked(kitchen, download):
    intake = add(kitchen, "banjo\nlime")
    work(kitchen)
    Suggestion.objects.update(route=Route.ACCEPT)
    assert download(intake).decode("utf-8-sig").startswith("term,domain,confidence,assigned_by")
    assert add(kitchen, download(intake)).batch is None


def test_intakes_of_one_name_are_told_apart(thesaurus, curator, client_of):
    first = add(thesaurus, "term\nplum\nmango\nplum", name="Pasted text")
    add(thesaurus, "term\nplum", name="Pasted text")
    page = client_of(curator).get(url(thesaurus, "export")).text
    assert page.index("1 term, added") < page.index(f"2 terms, added {first.at.day} ")
