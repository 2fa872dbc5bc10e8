"""Exports that come back from a spreadsheet program, changed in more than the curator meant."""

import csv
import io
import json

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.exchange.files import load, sheet, skos
from tests.helpers import add, decide, domains_of, term
from thesaurus.core.errors import InputError
from thesaurus.exchange.vocabularies import vocabulary_of
from thesaurus.models import Term
from thesaurus.thesauri import thesaurus_create

seeded = settings(
    max_examples=12,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
TEXTS = st.text("aÉя=-@'\",;|\\ 07", min_size=1, max_size=6).map(lambda t: " ".join(t.split()))
TERMS = st.lists(
    st.tuples(TEXTS.filter(bool), st.sets(TEXTS.filter(bool), max_size=2), st.integers(0, 5)),
    min_size=1,
    max_size=5,
)


def rows_of(thesaurus):
    return list(csv.DictReader(io.StringIO(sheet(thesaurus).decode("utf-8-sig"), newline="")))


def saved(rows, *, without=(), delimiter=",", encoding="utf-8"):
    file = io.StringIO()
    names = sorted(rows[0].keys() - set(without))
    writer = csv.DictWriter(file, names, extrasaction="ignore", delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue().encode(encoding, errors="replace")


def picture(thesaurus):
    terms = vocabulary_of(thesaurus, thesaurus.terms.all()).terms
    return {iri: (set(t.labels), set(t.notes), set(t.broader)) for iri, t in terms.items()}


def examples(thesaurus):
    chosen = thesaurus.terms.filter(state=Term.State.ASSIGNED)
    return set(chosen.values_list("label", "domains__name"))


@seeded
@given(
    terms=TERMS, delimiter=st.sampled_from(",;\t"), encoding=st.sampled_from(["utf-8", "utf-16"])
)
def test_any_thesaurus_comes_back_whole(db, terms, delimiter, encoding):
    turtle = ""
    for number, (label, others, parent) in enumerate(terms):
        turtle += f":t{number} a skos:Concept; skos:prefLabel {json.dumps(label)}@en"
        for text in map(json.dumps, others - {label}):
            turtle += f"; skos:altLabel {text}@en; skos:definition {text}@fr"
        turtle += f"; skos:broader :t{parent} .\n" if parent < number else " .\n"
    with transaction.atomic():
        original, from_sheet, from_skos = (thesaurus_create(name=name) for name in "ABC")
        load(original, turtle, grouping="none", language="en")
        expected = picture(original)
        data = saved(rows_of(original)[::-1], delimiter=delimiter, encoding=encoding)
        load(from_sheet, data, "t.csv")
        load(from_skos, skos(original, "rdf"), "t.rdf")
        load(original, data, "t.csv")
        assert picture(from_sheet) == picture(from_skos) == picture(original) == expected
        transaction.set_rollback(True)


@pytest.fixture
def edited(kitchen):
    """The model accepted plum and cello, and the curator moved cello in the file."""
    kitchen.suggestions.filter(term__label__in=["plum", "cello"]).update(route="accept")
    decide(kitchen, "mango", "Fruit", state=Term.State.APPROVED)
    rows = rows_of(kitchen)
    next(row for row in rows if row["term"] == "cello")["domain"] = "Tools"
    return [row | {"confidence": row["confidence"].replace(".", ",")} for row in rows]


@pytest.mark.parametrize(
    "without", ["", "assigned_by", "state confidence", "iri", "iri candidate assigned_by"]
)
def test_deleting_columns_makes_no_example_of_a_guess(kitchen, edited, without):
    expected = examples(kitchen) | {("cello", "Tools")}
    data = saved(edited, without=without.split(), delimiter=";", encoding="cp1252")
    for thesaurus in kitchen, thesaurus_create(name="Copy"):
        (add if "candidate" in without else load)(thesaurus, data, name="t.csv")
        assert (examples(thesaurus), thesaurus.terms.count()) == (expected, len(edited))


def test_a_file_that_hides_whose_domains_they_are_is_refused(kitchen, edited):
    for without, cause in {
        "suggested": "no column “suggested”",
        "assigned_by state suggested": "a column “confidence”",
        "assigned_by confidence suggested": "a column “state”",
    }.items():
        with pytest.raises(InputError, match=cause):
            load(kitchen, saved(edited, without=without.split()), "t.csv")


def test_letters_lost_to_an_encoding_change_no_term(thesaurus):
    load(thesaurus, "term,parent\nŁódź,Poland\n", "t.csv")
    with pytest.raises(InputError, match=r"“Łódź” has become “\?ód\?”"):
        load(thesaurus, saved(rows_of(thesaurus), encoding="cp1252").decode("cp1252"), "t.csv")


def test_numbers_that_were_respelt_are_no_edits(thesaurus):
    load(thesaurus, "id,term,domain,parent\n007,1.10,A,\n008,Bond,B,007\n", "t.csv")
    data = sheet(thesaurus).replace(b"007,", b"7,").replace(b",1.10,", b",1.1,")
    load(thesaurus, data.replace(b",Bond,B,", b",Bond,A,"), "t.csv")
    assert (term(thesaurus, "1.10").notation, domains_of(thesaurus, "Bond")) == ("007", ["A"])
    assert term(thesaurus, "Bond").broader.get().label == "1.10"
