from django.urls import include, path, re_path

from termsmith.api import (
    categorize,
    decisions,
    documents,
    domains,
    exports,
    imports,
    jobs,
    review,
    schema,
    terms,
    thesauri,
)

app_name = "api"

in_thesaurus = [
    path("", thesauri.OneThesaurus.as_view(), name="thesaurus"),
    path("terms/", terms.Terms.as_view(), name="terms"),
    path("terms/<int:id>/", terms.OneTerm.as_view(), name="term"),
    path("categorize/", categorize.Categorize.as_view(), name="categorize"),
    path("domains/", domains.Domains.as_view(), name="domains"),
    path("domains/<int:id>/", domains.OneDomain.as_view(), name="domain"),
    path("domains/<int:id>/merge/", domains.Merge.as_view(), name="domain-merge"),
    path("review/", review.Review.as_view(), name="review"),
    path("review/<int:id>/skip/", review.Skip.as_view(), name="review-skip"),
    path("decisions/", decisions.Decisions.as_view(), name="decisions"),
    path("decisions/batches/", decisions.Batches.as_view(), name="batches"),
    path("decisions/batches/<int:id>/undo/", decisions.Undo.as_view(), name="undo"),
    path("documents/", documents.Documents.as_view(), name="documents"),
    path("documents/<int:id>/", documents.OneDocument.as_view(), name="document"),
    path("documents/<int:id>/graph/", documents.DocumentGraph.as_view(), name="document-graph"),
    path("imports/", imports.Imports.as_view(), name="imports"),
    path("imports/<uuid:id>/", imports.OneImport.as_view(), name="import"),
    path("imports/<uuid:id>/confirm/", imports.Confirm.as_view(), name="import-confirm"),
    path("export/", exports.Export.as_view(), name="export"),
    path("jobs/", jobs.Jobs.as_view(), name="jobs"),
    path("jobs/<int:id>/", jobs.OneJob.as_view(), name="job"),
    path("jobs/<int:id>/cancel/", jobs.Cancel.as_view(), name="job-cancel"),
    path("jobs/<int:id>/retry/", jobs.Retry.as_view(), name="job-retry"),
]

urlpatterns = [
    path("schema/", schema.schema, name="schema"),
    path("docs/", schema.docs, name="docs"),
    path("v1/thesauri/", thesauri.Thesauri.as_view(), name="thesauri"),
    path("v1/thesauri/<str:slug>/", include(in_thesaurus)),
    re_path("", schema.unknown, name="unknown"),
]
