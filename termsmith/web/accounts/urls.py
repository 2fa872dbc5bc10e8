from django.contrib.auth.views import LogoutView
from django.urls import path

from termsmith.web.accounts import own_account, sign_in

urlpatterns = [
    path("sign-in/", sign_in.SignInView.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("welcome/<str:secret>/", sign_in.welcome, name="welcome"),
    path("join/<str:secret>/", sign_in.invitation, name="invitation"),
    path("account/", own_account.account, name="account"),
    path("account/password/", own_account.password, name="account-password"),
    path("account/tokens/<int:pk>/revoke/", own_account.token_revoke, name="token-revoke"),
]
