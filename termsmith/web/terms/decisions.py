"""The form with which one term is decided, on its card or on its page."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from classifier.review.deciding import terms_decide
from classifier.review.queue import REVIEWED
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import batch_announce, redirect_back
from termsmith.web.forms import KeyField, KeysField, cleaned
from thesaurus.decisions import Verdict
from thesaurus.models import Batch, Term, Thesaurus
from thesaurus.people.models import Role

ACTIONS = {
    "accept": Term.State.ASSIGNED,
    "assign": Term.State.ASSIGNED,
    "none": Term.State.NO_DOMAIN,
    "reject": Term.State.REJECTED,
    "synonym": Term.State.SYNONYM,
}
ORIGINS = (*REVIEWED, Batch.Origin.AUDIT, Batch.Origin.EDIT)


class VerdictForm(forms.Form):
    """Each button sends either an `action`, or the one domain to `pick`."""

    token = forms.UUIDField()
    action = forms.ChoiceField(choices=[(action, action) for action in ACTIONS], required=False)
    pick = KeyField(required=False)
    domains = KeysField(required=False)  # ticked in the picker
    reason = forms.CharField(required=False, max_length=1000)
    # What the page showed, which a newer model may have changed since.
    suggested = KeysField(required=False)
    confidence = forms.FloatField(required=False, min_value=0, max_value=1)
    synonym_of = KeyField(required=False)

    def verdict(self) -> Verdict:
        data = cleaned(self)
        action = data["action"] or "assign"
        picked = [data["pick"]] if data["pick"] else data["domains"]
        return Verdict(
            ACTIONS[action],
            domains={"accept": data["suggested"], "assign": picked}.get(action, ()),
            synonym_of=data["synonym_of"] if action == "synonym" else None,
            reason=data["reason"] if action == "reject" else "",
            suggested=next(iter(data["suggested"]), None),
            confidence=data["confidence"],
        )


class DecisionForm(VerdictForm):
    seen = KeyField(required=False)  # the decision that stood when the page was drawn
    origin = forms.ChoiceField(choices=[(origin, origin) for origin in ORIGINS])


def decision_submit(request: Request, term: Term) -> Batch:
    form = DecisionForm(request.POST)
    return terms_decide(
        thesaurus=request.thesaurus,
        verdicts={term.pk: form.verdict()},
        by=request.user,
        origin=form.cleaned_data["origin"],
        token=form.cleaned_data["token"],
        seen={term.pk: form.cleaned_data["seen"]},
    )


def export_left(term: Term, batch: Batch) -> bool:
    """`term` is as it was read before the batch."""
    return term.is_published and batch.decisions.filter(state=Term.State.REJECTED).exists()


def decision_announce(request: Request, term: Term, batch: Batch) -> None:
    text = f"{term}: {batch.decisions.get()}"
    if export_left(term, batch):
        text = f"{text.removesuffix('.')}. It is no longer in the SKOS export."
    batch_announce(request, batch, text)


@thesaurus_view(Role.CURATOR)
@require_POST
def decide(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term = get_object_or_404(thesaurus.terms, pk=pk)
    decision_announce(request, term, decision_submit(request, term))
    return redirect_back(request)
