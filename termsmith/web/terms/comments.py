"""Comments and flags, on a term's page and on its review card."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from classifier.review.flags import term_flag
from classifier.review.queue import Queue
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import redirect_back
from termsmith.web.forms import cleaned
from thesaurus.models import Term, Thesaurus
from thesaurus.people.comments import (
    comment_add,
    comments_on,
    flags_latest,
    flags_open,
    reviewers_tally,
)
from thesaurus.people.models import Role

FLAGS_SHOWN = 5


class CommentForm(forms.Form):
    token = forms.UUIDField()
    text = forms.CharField(required=False)


@thesaurus_view(Role.CURATOR)
@require_POST
def add(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term = get_object_or_404(thesaurus.terms, pk=pk)
    comment_add(term=term, by=request.user, **cleaned(CommentForm(request.POST)))
    return _thread(request, term)


@thesaurus_view(Role.CURATOR)
@require_POST
def flag(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term = get_object_or_404(thesaurus.terms, pk=pk)
    flag_submit(request, term)
    return _thread(request, term)


@thesaurus_view(Role.CURATOR)
@require_POST
def delete(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    """Also the way to withdraw a flag."""
    comment = get_object_or_404(thesaurus.comments, pk=pk)
    if comment.by != request.user and request.role < Role.ADMIN:
        raise PermissionDenied("Deleting someone else's comment takes the admin role.")
    comment.delete()
    return _thread(request, comment.term)


def flag_submit(request: Request, term: Term) -> None:
    term_flag(term=term, by=request.user, **cleaned(CommentForm(request.POST)))


def teamwork(thesaurus: Thesaurus, user: User) -> dict[str, Any]:
    """What overview/_team.html shows."""
    return {
        "reviewers": reviewers_tally(thesaurus),
        "flags": flags_latest(thesaurus)[:FLAGS_SHOWN],
        "flagged": flags_open(thesaurus).values("term").distinct().count(),
        "flagged_for_you": Queue(thesaurus).flags(user).values("term").distinct().count(),
    }


def _thread(request: Request, term: Term) -> HttpResponse:
    if not request.htmx:
        return redirect_back(request)
    scope = request.GET and f"?{request.GET.urlencode()}"  # names the queue, if on a card
    context = {"term": term, "comments": comments_on(term), "scope": scope or ""}
    return render(request, "comments/_thread.html", context)
