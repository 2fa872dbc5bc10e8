"""Taking a term out of use, by deprecating or merging it. Its IRI keeps leading somewhere."""

from collections.abc import Collection, Set

from django.contrib.auth.models import User
from django.db import transaction

from thesaurus.core.chunks import chunks
from thesaurus.core.errors import InputError
from thesaurus.decisions import Verdict
from thesaurus.editing.changes import change_make
from thesaurus.editing.facts import (
    BROADER,
    DEPRECATED,
    LABELS,
    NOTATION,
    RELATED,
    REPLACED_BY,
    Fact,
    facts_of,
    links_to,
)
from thesaurus.editing.rules import target_check
from thesaurus.editing.terms import facts_locked
from thesaurus.editing.tops import top_terms
from thesaurus.models import Change, Label, Term, Thesaurus

State = Term.State


@transaction.atomic
def term_deprecate(
    *, term: Term, replacements: Collection[int], hand_over: bool = False, by: User | None
) -> Change | None:
    """With `hand_over`, its narrower and related terms pass to its one replacement."""
    current = facts_locked(term)
    heirs = [_heir(term, key) for key in replacements]
    _top_check(term)
    wanted = {fact for fact in current if fact.kind != REPLACED_BY} | {Fact(term.pk, DEPRECATED)}
    wanted |= {Fact(term.pk, REPLACED_BY, other=key) for key in replacements}
    removed, added = current - wanted, wanted - current
    if hand_over:
        if len(heirs) != 1:
            raise InputError("To hand its links over, choose exactly one replacement.")
        links = links_to(term, BROADER, REPLACED_BY) | {f for f in current if f.kind == RELATED}
        moved = set(links)
        if Fact(heirs[0].pk, BROADER, other=term.pk) in links:  # the heir takes its place
            moved |= {fact for fact in current if fact.kind == BROADER}
        removed |= links
        added |= _repointed(moved, term, heirs[0])
    return change_make(term, "Deprecated", removed=removed, added=added, by=by)


@transaction.atomic
def term_reinstate(*, term: Term, by: User | None) -> Change | None:
    removed = {fact for fact in facts_locked(term) if fact.kind in (DEPRECATED, REPLACED_BY)}
    return change_make(term, "Reinstated", removed=removed, by=by)


@transaction.atomic
def terms_merge(*, duplicate: Term, into: Term, by: User | None) -> Change | None:
    """Give `into` the duplicate's labels, notes, links, domains and synonyms.

    The duplicate keeps its ID and preferred labels, and is deprecated in favour of `into`. One
    that is still a candidate was never published, so it becomes a synonym instead.
    """
    own = facts_locked(duplicate)
    into = _heir(duplicate, into.pk)
    _top_check(duplicate)
    if not duplicate.is_in_use:
        raise InputError(f"“{duplicate}” is already out of use, so it cannot be merged.")
    moved = {fact for fact in own if fact.kind not in (NOTATION, REPLACED_BY)}
    moved |= links_to(duplicate, BROADER, REPLACED_BY)
    labels = {fact for fact in moved if fact.kind in LABELS}
    added = _repointed(moved - labels, duplicate, into) | _labels_inherited(labels, into)

    synonyms = Term.objects.filter(decision__synonym_of=duplicate).values_list("pk", flat=True)
    verdict = Verdict(State.SYNONYM, synonym_of=into.pk)
    verdicts = dict.fromkeys(synonyms, verdict)
    if duplicate.is_candidate:
        verdicts[duplicate.pk] = verdict
    else:
        added |= {Fact(duplicate.pk, DEPRECATED), Fact(duplicate.pk, REPLACED_BY, other=into.pk)}
    domains = list(duplicate.domains.values_list("pk", flat=True))
    # The model's choice must neither become an example nor join a person's.
    match duplicate.state, into.state:
        case (State.APPROVED, State.UNDECIDED) | (State.ASSIGNED, State.APPROVED):
            verdicts[into.pk] = Verdict(State(duplicate.state), domains)
        case State.APPROVED, State.ASSIGNED | State.NO_DOMAIN:
            domains = []
    return change_make(
        duplicate,
        f"Merged into “{into}”",
        removed={fact for fact in moved if fact.kind != Label.Kind.PREFERRED},
        added=added - own,
        by=by,
        verdicts=verdicts,
        domains_given={into.pk: domains},
    )


def _heir(term: Term, key: int) -> Term:
    heir = target_check(term, term.thesaurus.terms.filter(pk=key).first())
    if heir.is_candidate and not term.is_candidate:
        raise InputError(f"“{heir}” is only a candidate. Decide it before it replaces “{term}”.")
    return heir


def set_aside_check(thesaurus: Thesaurus, keys: Set[int]) -> None:
    """Rejected terms and synonyms leave the published thesaurus, so nothing may hang on them."""
    for chunk in chunks(keys):
        if top := top_terms(thesaurus).filter(pk__in=chunk).first():
            _top_check(top)
        links = Term.broader.through.objects.filter(Term.in_use("from_term"), to_term__in=chunk)
        for child, parent in links.values_list("from_term", "to_term__label"):
            if child not in keys:
                raise InputError(
                    f"“{parent}” has narrower terms, which would lose their place. "
                    "Move them first, or deprecate or merge it instead."
                )


def _top_check(term: Term) -> None:
    if term.thesaurus.domains.filter(iri=term.iri).exists():
        raise InputError(f"“{term}” is also a domain. Merge or delete the domain first.")


def _repointed(facts: set[Fact], old: Term, new: Term) -> set[Fact]:
    """The facts with `new` in the place of `old`, but for those that are so already."""
    swap = {old.pk: new.pk}
    moved = {
        fact._replace(term=swap.get(fact.term, fact.term), other=swap.get(fact.other, fact.other))
        for fact in facts
    }
    known = facts_of([new.pk]) | links_to(new, BROADER, REPLACED_BY)
    return {fact for fact in moved - known if fact.term != fact.other}


def _labels_inherited(labels: set[Fact], heir: Term) -> set[Fact]:
    """A preferred label stays preferred only in a language that the heir has none in."""
    known = [fact for fact in facts_of([heir.pk]) if fact.kind in LABELS]
    texts = {(label.text, label.language.lower()) for label in known}
    named = {label.language.lower() for label in known if label.kind == Label.Kind.PREFERRED}
    named |= {"", heir.thesaurus.language.lower()}  # so that the name it is shown by stays
    inherited = set()
    for label in sorted(labels, reverse=True):  # the preferred first
        language = label.language.lower()
        if (label.text, language) in texts:
            continue
        texts.add((label.text, language))
        if label.kind == Label.Kind.PREFERRED:
            if language in named:
                label = label._replace(kind=Label.Kind.ALTERNATIVE.value)
            named.add(language)
        inherited.add(label._replace(term=heir.pk))
    return inherited
