from django.urls import path

from annotator.accounts import administration, views

site = [
    path("signin/", views.sign_in, name="signin"),
    path("signin/<str:token>", views.follow_link, name="follow-link"),
    path("signout/", views.sign_out, name="signout"),
    path("account/", views.account, name="account"),
    path("account/tokens/", views.add_token, name="add-token"),
    path("account/tokens/<id:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("accounts/", administration.accounts, name="accounts"),
    path("accounts/<id:user_id>/", administration.change_account, name="change-account"),
]
