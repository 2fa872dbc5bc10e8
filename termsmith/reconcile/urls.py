"""Below /reconcile/<slug>/<secret>. Clients send that with and without a final slash."""

from django.urls import path

from termsmith.reconcile import views

_BASE = "<str:slug>/<str:secret>"

urlpatterns = [
    path(f"{_BASE}/", views.service, name="reconcile"),
    path(_BASE, views.service, name="reconcile-bare"),
    path(f"{_BASE}/suggest/entity", views.suggest_entity, name="reconcile-entities"),
    path(f"{_BASE}/suggest/type", views.suggest_type, name="reconcile-types"),
    path(f"{_BASE}/suggest/property", views.suggest_property, name="reconcile-properties"),
    path(f"{_BASE}/properties", views.propose_properties, name="reconcile-proposals"),
    path(f"{_BASE}/preview/<str:id>", views.preview, name="reconcile-preview"),
]
