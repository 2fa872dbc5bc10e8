import pytest
from selectolax.lexbor import LexborHTMLParser

from classifier.review.deciding import accepted_approve
from classifier.review.flags import term_flag
from classifier.review.queue import Queue, term_skip, turn_next
from classifier.review.screens import tabs_list
from tests.helpers import decide, said, term, token, url, work
from thesaurus.core.errors import ConflictError
from thesaurus.decisions import batch_undo
from thesaurus.models import Term
from thesaurus.people.comments import flags_open

HTMX = {"HX-Request": "true"}
pytestmark = pytest.mark.usefixtures("colleague")


def next_for(thesaurus, reviewer):
    turn = turn_next(queue=Queue(thesaurus), reviewer=reviewer)
    return turn and turn.term


def test_it_comes_first_for_others_and_never_back(kitchen, curator, colleague, client_of):
    flagged = next_for(kitchen, curator)
    term_skip(term=flagged, reviewer=colleague)
    form = {"token": token(), "text": "Not my field"}
    page = client_of(curator).post(url(kitchen, "review-flag", flagged.pk), form, headers=HTMX)
    assert page.context["card"].term != flagged
    while other := next_for(kitchen, curator):
        assert other != flagged
        decide(kitchen, other.label, "Fruit", by=curator)
    work(kitchen)
    assert "waits for someone else" in client_of(curator).get(url(kitchen, "review")).text
    assert not tabs_list(Queue(kitchen))
    page = client_of(colleague).get(url(kitchen, "review"))
    assert page.context["card"].term == flagged and "Not my field" in page.text


@pytest.mark.parametrize("state", [s for s in Term.State if s != Term.State.UNDECIDED])
def test_keeping_a_decision_is_a_second_opinion(kitchen, curator, colleague, client_of, state):
    names = ["Fruit", "Tools"] if state in ("assigned", "approved") else []
    details = {"rejected": {"reason": "Why"}, "synonym": {"synonym_of": term(kitchen, "pear").pk}}
    decide(kitchen, "plum", *names, state=state, by=curator, **details.get(state, {}))
    plum, client = term(kitchen, "plum"), client_of(colleague)
    client_of(curator).post(url(kitchen, "term-flag", plum.pk), {"token": token()})
    form = LexborHTMLParser(client.get(url(kitchen, "review")).text).css_first("#agree")
    fields = {}
    for field in form.css("input"):
        fields.setdefault(field.attributes["name"], []).append(field.attributes["value"] or "")
    client.post(form.attributes["action"], fields)
    decision = term(kitchen, "plum").decision
    assert (decision.batch.by, decision.summary) == (colleague, plum.decision.summary)
    assert not flags_open(kitchen)
    assert "colleague gave a second opinion" in client.get(plum.get_absolute_url()).text


def test_only_anothers_standing_decision_ends_it(kitchen, curator, colleague):
    plum = term(kitchen, "plum")
    decide(kitchen, "plum", "Fruit", by=colleague)
    term_flag(term=plum, by=curator)
    decide(kitchen, "plum", "Tools", by=curator)
    decide(kitchen, "plum", "Tools", state=Term.State.APPROVED, by=colleague)
    assert next_for(kitchen, colleague) == plum
    answer = decide(kitchen, "plum", "Fruit", by=colleague)
    assert next_for(kitchen, colleague) != plum
    batch_undo(batch=answer, by=colleague)
    assert next_for(kitchen, colleague) == plum


def test_approving_in_bulk_leaves_it_out(kitchen, curator):
    kitchen.suggestions.update(route="accept")
    term_flag(term=term(kitchen, "plum"), by=curator)
    accepted_approve(thesaurus=kitchen, terms=kitchen.terms.all(), by=curator)
    assert [waiting.label for waiting in kitchen.terms.filter(decision=None)] == ["plum"]


def test_a_skipped_flag_returns_last(kitchen, curator, colleague):
    apple = term(kitchen, "apple")
    term_flag(term=apple, by=curator)
    term_skip(term=apple, reviewer=colleague)
    assert next_for(kitchen, colleague) != apple
    decide(kitchen, [t.label for t in kitchen.terms.filter(decision=None)], "Fruit")
    assert next_for(kitchen, colleague) == apple


def test_it_is_passed_on_while_anyone_is_left(kitchen, curator, colleague, admin):
    apple = term(kitchen, "apple")
    term_flag(term=apple, by=curator)
    term_flag(term=apple, by=colleague)
    assert [next_for(kitchen, u) == apple for u in (curator, colleague, admin)] == [0, 0, 1]
    with pytest.raises(ConflictError, match="no other curator"):
        term_flag(term=apple, by=admin)


def test_one_person_flags_once_and_can_withdraw(kitchen, curator, colleague, client_of):
    apple, client = term(kitchen, "apple"), client_of(curator)
    client.post(url(kitchen, "term-flag", apple.pk), {"token": token()})
    assert "already" in said(client.post(url(kitchen, "term-flag", apple.pk), {"token": token()}))
    overview = url(kitchen, "overview")
    waiting = [client_of(u).get(overview).context["flagged_for_you"] for u in (curator, colleague)]
    assert waiting == [0, 1]
    client.post(url(kitchen, "comment-delete", apple.comments.get().pk))
    assert next_for(kitchen, colleague) != apple
