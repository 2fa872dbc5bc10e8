import pytest

from tests.helpers import add, decide, said, term, token, url
from thesaurus.intakes.withdraw import intake_withdraw
from thesaurus.models import Term
from thesaurus.people.comments import comment_add


@pytest.fixture
def oak(thesaurus):
    add(thesaurus, "term,domain\noak,\nash,Trees\nelm,\nyew,\n")
    return term(thesaurus, "oak")


def test_a_comment_sent_twice_is_shown_once(thesaurus, oak, curator, viewer, client_of):
    form = {"token": token(), "text": "Tree or timber?"}
    for _ in range(2):
        client_of(curator).post(url(thesaurus, "term-comment", oak.pk), form)
    assert client_of(viewer).get(oak.get_absolute_url()).text.count(form["text"]) == 1
    assert form["text"] in client_of(curator).get(url(thesaurus, "review"), {"term": oak.pk}).text


@pytest.mark.parametrize("text", [" ", "x" * 2001, "a\0b"])
def test_unusable_text_is_refused(thesaurus, oak, curator, client_of, text):
    form = {"token": token(), "text": text}
    assert said(client_of(curator).post(url(thesaurus, "term-comment", oak.pk), form))
    assert not oak.comments.exists()


def test_its_author_or_an_admin_deletes_it(thesaurus, oak, curator, colleague, admin, client_of):
    for user in colleague, curator, admin:
        comment = comment_add(term=oak, text="Hm", by=curator)
        client_of(user).post(url(thesaurus, "comment-delete", comment.pk))
        assert oak.comments.count() == 1  # the one that the colleague could not delete


def test_withdrawing_an_intake_keeps_terms_under_discussion(thesaurus, oak, curator):
    comment_add(term=oak, text="Hm", by=curator)
    intake_withdraw(intake=oak.intake, by=curator)
    assert list(thesaurus.terms.all()) == [oak]


def test_the_overview_counts_what_each_person_looked_at(
    thesaurus, oak, curator, colleague, viewer, client_of
):
    decide(thesaurus, ["oak", "elm"], "Trees", by=curator)
    decide(thesaurus, "ash", state=Term.State.REJECTED, by=colleague)
    decide(thesaurus, "yew", "Trees", state=Term.State.APPROVED, by=colleague)
    undone = decide(thesaurus, "yew", "Trees", by=colleague)
    client_of(colleague).post(url(thesaurus, "undo", undone.pk))
    thesaurus.batches.filter(by=curator).update(at="2001-01-01T00:00Z")
    rows = client_of(viewer).get(url(thesaurus, "overview")).context["reviewers"]
    assert [tuple(row.values()) for row in rows] == [("curator", 2, 0), ("colleague", 1, 1)]
