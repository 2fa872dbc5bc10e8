from django.urls import path

from termsmith.web.review import cards, parents, screens, strays

urlpatterns = [
    path("", cards.review, name="review"),
    path("progress/", cards.progress, name="review-progress"),
    path("<int:pk>/decide/", cards.decide, name="review-decide"),
    path("<int:pk>/skip/", cards.skip, name="review-skip"),
    path("<int:pk>/flag/", cards.flag, name="review-flag"),
    path("undo/<int:pk>/", cards.undo, name="review-undo"),
    path("batch/", screens.screen, name="batch"),
    path("batch/<int:pk>/", screens.confirm, name="batch-confirm"),
    path("parents/", parents.parents, name="parents"),
    path("parents/search/", parents.search, name="parents-search"),
    path("parents/<int:pk>/offers/", parents.offers, name="parents-offers"),
    path("parents/<int:pk>/choose/", parents.choose, name="parents-choose"),
    path("parents/<int:pk>/skip/", parents.skip, name="parents-skip"),
    path("parents/undo/<int:pk>/", parents.undo, name="parents-undo"),
    path("out-of-topic/", strays.strays, name="strays"),
    path("out-of-topic/adopt/", strays.adopt, name="strays-adopt"),
]
