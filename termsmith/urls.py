from django.contrib.auth.views import LogoutView
from django.urls import include, path

from termsmith.web import (
    accounts,
    audit,
    corpora,
    decisions,
    domains,
    exports,
    history,
    home,
    intake_preview,
    intakes,
    jobs,
    overview,
    quality,
    review,
    screens,
    settings,
    strays,
    term,
    terms,
)

thesaurus_pages = [
    path("", overview.overview, name="overview"),
    # Review
    path("review/", review.review, name="review"),
    path("review/progress/", review.progress, name="review-progress"),
    path("review/<int:pk>/decide/", review.decide, name="review-decide"),
    path("review/<int:pk>/skip/", review.skip, name="review-skip"),
    path("review/undo/<int:pk>/", review.undo, name="review-undo"),
    path("review/batch/", screens.screen, name="batch"),
    path("review/batch/<int:pk>/", screens.confirm, name="batch-confirm"),
    path("review/out-of-topic/", strays.strays, name="strays"),
    path("review/out-of-topic/adopt/", strays.adopt, name="strays-adopt"),
    # Terms
    path("terms/", terms.terms, name="terms"),
    path("terms/decide/", terms.decide_many, name="terms-decide"),
    path("terms/approve/", terms.approve, name="terms-approve"),
    path("terms/fetch/", term.fetch_again, name="terms-fetch"),
    path("terms/<int:pk>/", term.term, name="term"),
    path("terms/<int:pk>/decide/", decisions.decide, name="term-decide"),
    # Domains
    path("domains/", domains.domains, name="domains"),
    path("domains/new/", domains.create, name="domain-create"),
    path("domains/<int:pk>/", domains.domain, name="domain"),
    path("domains/<int:pk>/edit/", domains.edit, name="domain-edit"),
    # Intakes
    path("intakes/", intakes.intakes, name="intakes"),
    path("intakes/new/", intake_preview.source, name="intake-source"),
    path("intakes/new/<uuid:key>/", intake_preview.preview, name="intake-preview"),
    path("intakes/<int:pk>/", intakes.intake, name="intake"),
    path("intakes/<int:pk>/withdraw/", intakes.withdraw, name="intake-withdraw"),
    # Export
    path("export/", exports.export, name="export"),
    path("export/terms.<slug:format>", exports.terms, name="export-terms"),
    path("export/intake-<int:pk>.<slug:format>", exports.intake, name="export-intake"),
    # Quality
    path("quality/", quality.quality, name="quality"),
    path("quality/<int:actual>/<int:suggested>/", quality.cell, name="quality-cell"),
    path("quality/misfiled/", audit.audit, name="audit"),
    # History and jobs
    path("history/", history.history, name="history"),
    path("history/<int:pk>/undo/", history.undo, name="undo"),
    path("jobs/", jobs.jobs, name="jobs"),
    path("jobs/<int:pk>/cancel/", jobs.cancel, name="job-cancel"),
    path("jobs/<int:pk>/retry/", jobs.retry, name="job-retry"),
    # Settings
    path("settings/", settings.general, name="settings"),
    path("settings/learning/", settings.learning, name="settings-learning"),
    path("settings/learning/fast/", settings.use_fast_method, name="settings-fast"),
    path("settings/evidence/", settings.evidence, name="settings-evidence"),
    path("settings/corpora/", corpora.upload, name="corpus-upload"),
    path("settings/corpora/<int:pk>/delete/", corpora.delete, name="corpus-delete"),
    path("settings/delete/", settings.delete, name="thesaurus-delete"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", home.create, name="thesaurus-create"),
    path("demo/", home.demo, name="demo"),
    path("healthz", home.health, name="health"),
    path("sign-in/", accounts.SignInView.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("welcome/<str:secret>/", accounts.welcome, name="welcome"),
    path("t/<str:slug>/", include(thesaurus_pages)),
]
