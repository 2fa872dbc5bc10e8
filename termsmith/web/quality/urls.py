from django.urls import path

from termsmith.web.quality import audit, evaluation, health

urlpatterns = [
    path("", evaluation.quality, name="quality"),
    path("<int:actual>/<int:suggested>/", evaluation.cell, name="quality-cell"),
    path("misfiled/", audit.audit, name="audit"),
    path("health/", health.report, name="health-report"),
    path("health/<slug:name>/", health.check, name="health-check"),
]
