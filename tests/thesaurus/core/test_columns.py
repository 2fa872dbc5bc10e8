import json

import pytest

from thesaurus.core.errors import InputError
from thesaurus.core.tables.columns import Columns, Role, column_names, columns_guess, entries
from thesaurus.core.tables.reader import table_read


def guess(text):
    return columns_guess(table_read(text.encode(), "terms.csv"))


def read(text):
    table = table_read(text.encode(), "terms.csv")
    columns = columns_guess(table)
    assert not columns.doubt
    return list(entries(table, columns))


@pytest.mark.parametrize(
    "text",
    [
        "term,domain\nOak,Trees",
        " TERM ; Category \nOak;Trees",
        "Categories,skos:prefLabel\nTrees,Oak",
        "Trees of the park, 2024\n\nName\tTerm\tDomain\n\t\t\nAda\t Oak\u200b\tTrees",
        "```csv\nterm,domain\nOak,Trees\nterm,domain\n```",
        'term, domain\n"Oak", "Trees"',
    ],
)
def test_headers_as_people_type_them(text):
    assert [(entry.term, entry.domains) for entry in read(text)] == [("Oak", ["Trees"])]


def test_a_term_that_looks_like_a_header_costs_no_terms():
    assert [entry.term for entry in read("Oak\nName\nElm")] == ["Oak", "Name", "Elm"]
    assert [entry.term for entry in read("Trees of the park\nterm\nElm")] == ["Elm"]
    assert "line 2" in guess("Lease\nTerm\nRent").doubt


def test_iri_and_label_need_no_header():
    first, second = read("<http://example.org/1>\tOak\n<http://example.org/2>\tName")
    assert (first.iri, first.term, second.term) == ("http://example.org/1", "Oak", "Name")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Oak,Trees\nElm,Trees", "no header"),
        ("plant,domain\nOak,Trees", "no column is called “term”"),
        ("domain\nTrees", "no column is called “term”"),
        ("term,term\nOak,Chêne", "two columns"),
    ],
)
def test_a_guess_is_a_doubt(text, doubt):
    assert doubt in guess(text).doubt


def test_columns_survive_json_and_have_names():
    table = table_read(b"term,,domain\nOak,1,Trees", "a.csv")
    columns = columns_guess(table)
    assert columns.roles == {Role.TERM: 0, Role.DOMAIN: 2}
    assert Columns.from_json(json.loads(json.dumps(columns.to_json()))) == columns
    assert column_names(table, columns) == ["term", "Column 2", "domain"]


@pytest.mark.parametrize(
    ("row", "domains", "guessed"),
    [
        ("Oak,Trees,model,Trees", [], ["Trees"]),
        ("Oak,wood|TREES,Model,Trees | Wood", [], ["wood", "TREES"]),
        ("Oak,Wood,model,Trees", ["Wood"], []),
        ("Oak,Trees,person,Trees", ["Trees"], []),
        ("Oak,Trees,model,", [], ["Trees"]),
    ],
)
def test_the_models_guesses_are_not_examples(row, domains, guessed):
    (entry,) = read(f"term,domain,assigned_by,suggested\n{row}")
    assert (entry.domains, entry.guessed) == (domains, guessed)


def test_our_own_columns_win():
    (entry,) = read(
        "term,domain,state,termsmith_domain,assigned_by,termsmith_state,reason\n"
        "Oak,Old,Texas,,person,Rejected,Too broad"
    )
    assert (entry.domains, entry.state, entry.reason) == ([], "rejected", "Too broad")
    assert read("term,state\nOak,rejected")[0].state == ""


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("x" * 501 + ",Trees,", "longer than 500"),
        ("O\x07ak" + "k" * 200 + ",Trees,", "U+0007"),
        ("Law, order,Society", "not an IRI"),
        ("Oak,Trees,,surplus", "more cells than the header"),
        (",,http://example.org/1", "no term"),
        ("???? ???,Trees,", "lost its letters"),
        ("Oak,Trees,http://example.org/" + "x" * 2000, "longer than 2,000 bytes"),
    ],
)
def test_a_bad_row_says_why(row, problem):
    assert problem in read(f"term,domain,iri\n{row}")[0].problem


def test_a_row_may_only_declare_a_domain():
    (entry,) = read("term,domain\n,Trees")
    assert (entry.term, entry.domains, entry.problem) == ("", ["Trees"], "")


def test_one_id_for_two_terms_names_both_lines():
    with pytest.raises(InputError, match=r"A1 is both “Oak” \(line 2\) and “Elm” \(line 4\)"):
        read("id,term\nA1,Oak\nA1,Oak\nA1,Elm")


def test_what_categorize_printed_is_not_taken_for_examples():
    printed = "term,domain,confidence,route,also,evidence\nOak,Trees,0.4,review,,found"
    assert "a model may have guessed" in guess(printed).doubt


def test_a_choice_typed_beside_an_exports_own_column_is_not_passed_over():
    export = "term,Category,domain,assigned_by,suggested\nOak,Trees,Trees,person,\nAsh,{},,,Rocks"
    assert not guess(export.format("")).doubt
    assert "line 3: “Trees” is under “Category”" in guess(export.format("Trees")).doubt


def test_a_long_note_may_span_lines():
    note = "Some words.\n" * 15_000
    assert read(f'term,note\nOak,"{note}"')[0].description == note.strip()


def test_row_numbers_are_not_taken_for_the_terms():
    assert guess("No,Object name,Category\n1,violin,Music\n2,saw,Tools").roles[Role.TERM] == 1
