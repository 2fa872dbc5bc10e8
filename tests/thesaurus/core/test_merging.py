from thesaurus.core.merging import WHOLE_TERM, Aspect, editions_merge
from thesaurus.core.vocabulary import Concept, Group, Text, Vocabulary


def term(iri, pref="Oak", *others, **fields):
    labels = (Text("pref", "en", pref), *(Text("alt", "en", other) for other in others))
    return Concept(iri, labels, **fields)


def edition(*terms, **domains):
    return Vocabulary({t.iri: t for t in terms}, {k: Group(v) for k, v in domains.items()})


def test_the_publishers_changes_come_in_and_local_edits_stay():
    merge = editions_merge(
        edition(term("a", "Oak", "Old", "Older")),
        edition(term("a", "Oak", "Old", "Ours", notation="1"), term("local")),
        edition(term("a", "Oaks", "Older", "Theirs"), term("new")),
    )
    assert merge.changed == [term("a", "Oaks", "Ours", "Theirs", notation="1")]
    assert (merge.added, merge.conflicts, merge.absent) == ([term("new")], [], [])


def test_in_a_conflict_the_local_side_stays_unless_asked():
    sides = edition(term("a")), edition(term("a", "Ours")), edition(term("a", "Theirs"))
    merge = editions_merge(*sides)
    assert merge.changed == []
    assert [conflict.aspect for conflict in merge.conflicts] == [Aspect("labels", "pref", "en")]
    assert editions_merge(*sides, prefer_new=True).changed == [term("a", "Theirs")]


def test_the_same_change_on_both_sides_is_no_conflict():
    merge = editions_merge(edition(term("a")), edition(term("a", "Elm")), edition(term("a", "Elm")))
    assert merge.changed == merge.conflicts == []


def test_absent_terms_are_listed_and_deleted_ones_stay_deleted():
    merge = editions_merge(
        edition(term("absent"), term("deleted"), term("changed")),
        edition(term("absent")),
        edition(term("deleted"), term("changed", "Elm"), term("child", broader=("deleted",))),
    )
    assert (merge.absent, merge.added) == (["absent"], [term("child")])
    assert [conflict[:2] for conflict in merge.conflicts] == [("changed", WHOLE_TERM)]


def test_two_sound_hierarchies_make_no_cycle():
    merge = editions_merge(
        edition(term("a"), term("b")),
        edition(term("a", broader=("b",)), term("b")),
        edition(term("a"), term("b", broader=("a",))),
    )
    assert merge.changed == []
    assert [conflict[:2] for conflict in merge.conflicts] == [("b", Aspect("broader"))]


def test_a_spreadsheet_does_not_erase_what_it_has_no_column_for():
    before = edition(term("a", "Oak", "Quercus", notation="1"))
    (changed,) = editions_merge(before, before, edition(term("a", "Oaks")), partial=True).changed
    assert changed == term("a", "Oaks", "Quercus", notation="1")


def test_domains_merge_too():
    merge = editions_merge(
        edition(a="A", b="B", c="C", gone="G"),
        edition(a="A", b="Ours", c="Ours"),
        edition(a="Theirs", b="B", c="Theirs", gone="G", new="N"),
    )
    assert merge.domains == {"a": Group("Theirs"), "new": Group("N")}
    assert [conflict.iri for conflict in merge.conflicts] == ["c"]
