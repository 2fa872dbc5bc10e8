from django.urls import URLPattern, URLResolver, include, path

from termsmith.web import domains, history, home, jobs, overview
from termsmith.web.exchange import imports

thesaurus_pages: list[URLPattern | URLResolver] = [
    path("", overview.overview, name="overview"),
    path("review/", include("termsmith.web.review.urls")),
    path("", include("termsmith.web.terms.urls")),
    path("domains/", domains.domains, name="domains"),
    path("domains/new/", domains.create, name="domain-create"),
    path("domains/<int:pk>/", domains.domain, name="domain"),
    path("domains/<int:pk>/edit/", domains.edit, name="domain-edit"),
    path("domains/<int:pk>/merge/", domains.merge, name="domain-merge"),
    path("domains/<int:pk>/delete/", domains.delete, name="domain-delete"),
    path("", include("termsmith.web.exchange.urls")),
    path("documents/", include("termsmith.web.documents.urls")),
    path("quality/", include("termsmith.web.quality.urls")),
    path("history/", history.history, name="history"),
    path("history/changes.csv", history.export, name="history-export"),
    path("history/<int:pk>/", history.step, name="step"),
    path("history/<int:pk>/undo/", history.undo, name="undo"),
    path("history/<int:pk>/redo/", history.redo, name="redo"),
    path("jobs/", jobs.jobs, name="jobs"),
    path("jobs/<int:pk>/cancel/", jobs.cancel, name="job-cancel"),
    path("jobs/<int:pk>/retry/", jobs.retry, name="job-retry"),
    path("settings/", include("termsmith.web.settings.urls")),
]

handler500 = "termsmith.web.outages.server_error"

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", home.create, name="thesaurus-create"),
    path("import/", imports.start, name="import-start"),
    path("demo/", home.demo, name="demo"),
    path("healthz", home.health, name="health"),
    path("", include("termsmith.web.accounts.urls")),
    path("reconcile/", include("termsmith.reconcile.urls")),
    path("t/<str:slug>/", include(thesaurus_pages)),
    path("api/", include("termsmith.api.urls")),
]
