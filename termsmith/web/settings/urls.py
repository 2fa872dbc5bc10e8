from django.urls import path

from termsmith.web.settings import corpora, evidence, general, people

urlpatterns = [
    path("", general.general, name="settings"),
    path("learning/", general.learning, name="settings-learning"),
    path("learning/fast/", general.use_fast_method, name="settings-fast"),
    path("evidence/", evidence.evidence, name="settings-evidence"),
    path("evidence/decline/", evidence.decline, name="web-decline"),
    path("evidence/<slug:source>/on/", evidence.turn_on, name="web-on"),
    path("evidence/<slug:source>/off/", evidence.turn_off, name="web-off"),
    path("evidence/<slug:source>/try/", evidence.trial, name="web-try"),
    path("evidence/<slug:source>/start/", evidence.start, name="web-start"),
    path("corpora/", corpora.upload, name="corpus-upload"),
    path("corpora/<int:pk>/delete/", corpora.delete, name="corpus-delete"),
    path("people/", people.people, name="settings-people"),
    path("people/<int:pk>/role/", people.role_change, name="member-role"),
    path("people/<int:pk>/remove/", people.remove, name="member-remove"),
    path("invitations/<int:pk>/withdraw/", people.withdraw, name="invitation-withdraw"),
    path("delete/", general.delete, name="thesaurus-delete"),
]
