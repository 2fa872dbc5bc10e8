from django.urls import path

from termsmith.web.terms import browse, comments, decisions, editing, evidence, listing, term

urlpatterns = [
    path("terms/", listing.terms, name="terms"),
    path("terms/decide/", listing.decide_many, name="terms-decide"),
    path("terms/approve/", listing.approve, name="terms-approve"),
    path("terms/fetch/", evidence.fetch_again, name="terms-fetch"),
    path("terms/<int:pk>/", term.term, name="term"),
    path("terms/<int:pk>/decide/", decisions.decide, name="term-decide"),
    path("terms/<int:pk>/evidence/", evidence.evidence, name="term-evidence"),
    path("terms/<int:pk>/evidence/strike/", evidence.strike, name="term-strike"),
    path("terms/<int:pk>/evidence/search/", evidence.search_again, name="term-search"),
    path("terms/<int:pk>/edit/", editing.edit, name="term-edit"),
    path("terms/<int:pk>/relink/", editing.relink, name="term-relink"),
    path("terms/<int:pk>/merge/", editing.merge, name="term-merge"),
    path("terms/<int:pk>/deprecate/", editing.deprecate, name="term-deprecate"),
    path("terms/<int:pk>/reinstate/", editing.reinstate, name="term-reinstate"),
    path("browse/", browse.browse, name="browse"),
    path("browse/branch/", browse.branch, name="browse-branch"),
    path("browse/search/", browse.search, name="browse-search"),
    path("terms/<int:pk>/comment/", comments.add, name="term-comment"),
    path("terms/<int:pk>/flag/", comments.flag, name="term-flag"),
    path("comments/<int:pk>/delete/", comments.delete, name="comment-delete"),
]
