from django.urls import path

from termsmith.web.documents import corrections, document, domains, library, missing, themes

urlpatterns = [
    path("", library.documents, name="documents"),
    path("documents.csv", library.documents_csv, name="documents-csv"),
    path("new/", library.add, name="documents-add"),
    path("delete/", library.delete, name="documents-delete"),
    path("refused/clear/", library.clear_refused, name="documents-clear"),
    path("themes/", themes.themes, name="document-themes"),
    path("missing/", missing.missing, name="missing-terms"),
    path("missing.csv", missing.missing_csv, name="missing-terms-csv"),
    path("missing/send/", missing.send, name="missing-terms-send"),
    path("missing/dismiss/", missing.dismiss, name="missing-terms-dismiss"),
    path("missing/dismissed/", missing.dismissed, name="dismissed-terms"),
    path("missing/restore/", missing.restore, name="dismissed-terms-restore"),
    path("domains/", domains.domains, name="document-domains"),
    path("domains/assign/", domains.assign, name="documents-assign"),
    path("domains/accept/", domains.accept, name="documents-accept"),
    path("domains/method/", domains.method, name="documents-method"),
    path("<int:pk>/", document.document, name="document"),
    path("<int:pk>/select/", document.select, name="document-select"),
    path("<int:pk>/status/", document.status, name="document-status"),
    path("<int:pk>/graph.<slug:format>", document.graph_file, name="document-graph"),
    path("<int:pk>/terms/", missing.document_terms, name="document-terms"),
    path("<int:pk>/configure/", corrections.configure, name="document-configure"),
    path("<int:pk>/sense/", corrections.correct_sense, name="document-sense"),
    path("<int:pk>/name/", corrections.rename_block, name="document-block-name"),
]
