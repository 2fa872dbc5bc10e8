from django.urls import path

from termsmith.web.exchange import exports, imports, intake_preview, intakes

urlpatterns = [
    path("intakes/", intakes.intakes, name="intakes"),
    path("intakes/new/", intake_preview.source, name="intake-source"),
    path("intakes/new/<uuid:key>/", intake_preview.preview, name="intake-preview"),
    path("intakes/<int:pk>/", intakes.intake, name="intake"),
    path("intakes/<int:pk>/withdraw/", intakes.withdraw, name="intake-withdraw"),
    path("import/", imports.source, name="import-source"),
    path("import/<uuid:key>/", imports.preview, name="import"),
    path("import/<uuid:key>/adopt/", imports.adopt, name="import-adopt"),
    path("import/<uuid:key>/confirm/", imports.confirm, name="import-confirm"),
    path("import/<uuid:key>/discard/", imports.discard, name="import-discard"),
    path("export/", exports.export, name="export"),
    path("export/thesaurus.<str:format>", exports.skos, name="export-skos"),
    path("export/terms.<slug:format>", exports.terms, name="export-terms"),
    path("export/intake-<int:pk>.<slug:format>", exports.intake, name="export-intake"),
]
