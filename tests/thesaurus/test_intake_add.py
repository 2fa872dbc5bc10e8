import pytest

from tests.helpers import add, decide, domains_of, placed, term
from thesaurus.core.errors import InputError
from thesaurus.models import Term


def report(intake):
    rows = intake.rows.exclude(outcome="").order_by("line")
    return [(row.line, row.outcome, row.reason) for row in rows]


def test_new_terms_are_candidates_until_a_person_decides(thesaurus):
    add(thesaurus, "term,domain\noak,Trees\nash,")
    assert (term(thesaurus, "oak").is_candidate, term(thesaurus, "ash").is_candidate) == (
        False,
        True,
    )


def test_each_row_is_reported_by_its_line(thesaurus):
    add(thesaurus, "term,synonyms\noak,quercus")
    intake = add(thesaurus, f"term\nOAK\n\nash\n{'x' * 501}\nQuercus\nash")
    assert report(intake) == [
        (2, "known", ""),
        (4, "added", ""),
        (5, "refused", f"“{'x' * 30}…” is longer than 500 characters."),
        (6, "known", "“Quercus” is another of its labels."),
        (7, "known", "Repeats line 4."),
    ]


def test_a_rejected_term_is_recognised_with_its_reason(thesaurus):
    add(thesaurus, "term\nstuff")
    decide(thesaurus, "stuff", state=Term.State.REJECTED, reason="Too vague")
    assert report(add(thesaurus, "term\nStuff")) == [
        (2, "known", "Seen before. Rejected: Too vague")
    ]


def test_accents_tell_terms_apart(thesaurus):
    add(thesaurus, "term\npâte\npâté")
    assert thesaurus.terms.count() == 2


def test_a_row_for_each_domain_gives_one_term_both(thesaurus):
    add(thesaurus, "term,domain\nbasil,Garden\nBasil,kitchen\nsage,Garden | Kitchen")
    assert domains_of(thesaurus, "basil") == domains_of(thesaurus, "sage") == ["Garden", "kitchen"]


def test_ids_keep_homonyms_apart_also_when_they_come_again(thesaurus):
    add(thesaurus, "id,term,domain\n1,Crane,Birds\n2,Crane,Machines")
    again = add(thesaurus, "id,term,domain\n2,Crane,Machines\n1,Crane,Birds")
    assert report(again) == [(2, "known", ""), (3, "known", "")]
    cranes = thesaurus.terms.values_list("notation", "domains__name")
    assert sorted(cranes) == [("1", "Birds"), ("2", "Machines")]
    ambiguous = add(thesaurus, "term,domain\nCrane,Birds\nHeron,Birds")
    assert report(ambiguous)[0] == (
        2,
        "refused",
        "2 terms are called “Crane”. Name one by its IRI.",
    )


def test_an_old_file_overwrites_no_decision_unless_asked(thesaurus):
    file = "term,domain\ntomato,Vegetables\napple,Fruit"
    add(thesaurus, file)
    decide(thesaurus, "tomato", "Fruit")
    assert "that decision stands" in report(add(thesaurus, file))[0][2]
    assert domains_of(thesaurus, "tomato") == ["Fruit"]
    assert add(thesaurus, file, overrule=True).batch.size == 2  # the apple's is said again
    assert domains_of(thesaurus, "tomato") == ["Vegetables"]


def test_a_row_without_a_term_declares_and_describes_a_domain(thesaurus):
    add(thesaurus, "term,domain,description\n,Trees,Woody plants\noak,,")
    assert list(thesaurus.domains.values_list("name", "description")) == [("Trees", "Woody plants")]
    assert placed(thesaurus, "oak").standing == "unsorted"


@pytest.mark.parametrize("text", ["id,term,domain\n1,oak,Trees\n1,ash,Trees", "term,domain\n"])
def test_a_bad_file_stores_nothing(thesaurus, text):
    with pytest.raises(InputError):
        add(thesaurus, text)
    assert not any(
        rows.exists() for rows in (thesaurus.terms, thesaurus.domains, thesaurus.intakes)
    )


def test_rows_that_share_a_label_each_find_their_own_term_again(thesaurus):
    add(thesaurus, "term\nbank")
    rows = [f"{number},bank" for number in range(50)]
    first = add(thesaurus, "\n".join(["id,term", *rows]))
    again = add(thesaurus, "\n".join(["id,term", *rows[::-1]]))
    found = [{row.cells[0]: row.term_id for row in own.rows.all()} for own in (first, again)]
    assert found[0] == found[1]
    assert thesaurus.terms.count() == 50


@pytest.mark.parametrize(("column", "name"), [("id", "{}"), ("iri", "http://example.org/{}")])
def test_a_homonym_in_a_later_file_is_another_term(thesaurus, column, name):
    add(thesaurus, f"{column},term,domain\n{name.format(1)},Mercury,Metals")
    later = f"{column},term,domain\n{name.format(2)},Mercury,Planets"
    ((_, outcome, reason),) = report(add(thesaurus, later))
    assert outcome == "added"
    assert reason.endswith(f" {name.format(1)}.")
    assert report(add(thesaurus, later)) == [(2, "known", "")]
    assert sorted(thesaurus.terms.values_list("domains__name")) == [("Metals",), ("Planets",)]


@pytest.mark.parametrize("rows", ["1,elm\n2,ash", "7,elm\n30,ash"])
def test_row_numbers_duplicate_no_term(thesaurus, rows):
    add(thesaurus, "id,term\n7,oak\n8,ash")
    assert report(add(thesaurus, f"id,term\n{rows}"))[1] == (
        3,
        "known",
        "Known with the id 8. This file's ids seem to number its rows.",
    )


def test_other_labels_that_a_known_term_does_not_get_are_reported(thesaurus):
    add(thesaurus, "term,other_labels\napple,malus")
    assert report(add(thesaurus, "term,other_labels\napple,Malus|pomme")) == [
        (2, "known", "A term that is already there gets no other labels: “pomme”.")
    ]
