from django.urls import path
from django.views.i18n import set_language

from annotator.accounts import views as accounts
from annotator.api import api
from annotator.dashboard import views as dashboard
from annotator.hosting import views as hosting
from annotator.voting import views as voting

urlpatterns = [
    path("", dashboard.home, name="home"),
    path("studies/<str:name>/", dashboard.study_page, name="study"),
    path("studies/<str:name>/texts/<id:text_id>/", dashboard.text_page, name="text"),
    path("join/", voting.enter_code, name="join"),
    path("join/<str:code>", voting.vote, name="vote"),
    path("signin/", accounts.sign_in, name="signin"),
    path("signin/<str:token>", accounts.follow_link, name="follow-link"),
    path("signout/", accounts.sign_out, name="signout"),
    path("language/", set_language, name="language"),
    path("healthz", hosting.health, name="health"),
    path("api/", api.urls),
]
