from django.urls import include, path
from django.views.i18n import set_language

from annotator.accounts import administration
from annotator.accounts import views as accounts
from annotator.api import api
from annotator.dashboard import task_views
from annotator.dashboard import views as dashboard
from annotator.dashboard.dov_views import dov_page
from annotator.dashboard.text_views import text_page
from annotator.exchange.views import release_page
from annotator.hosting import views as hosting
from annotator.teaching import setup_views, split_views, student_views, text_views
from annotator.voting import views as voting

study = [
    path("", dashboard.study_page, name="study"),
    path("projector/", dashboard.projector, name="projector"),
    path("report.html", dashboard.report, name="report"),
    path("release/", release_page, name="release"),
    path("distribution/", dov_page, name="dov"),
    path("experiments/", task_views.experiments_page, name="experiments"),
    path("experiments/<id:task_id>/", task_views.experiment_page, name="experiment"),
    path("experiments/<id:task_id>/cancel/", task_views.cancel_experiment, name="cancel"),
    path("summaries/", task_views.summarize_page, name="summarize"),
    path("summaries/<id:task_id>/", task_views.summary_page, name="summary"),
    path("texts/<id:text_id>/", text_page, name="text"),
    path("texts/", text_views.texts_page, name="texts"),
    path("texts/<id:text_id>/retire/", text_views.retire_text, name="retire-text"),
    path("texts/<id:text_id>/sentences/", split_views.sentences_page, name="sentences"),
    path("texts/<id:text_id>/edit/", split_views.edit_sentences, name="edit-sentences"),
    path("imports/", text_views.add_texts, name="add-texts"),
    path("imports/<id:task_id>/", text_views.import_page, name="import"),
    path("imports/<id:task_id>/answer/", text_views.answer_import, name="answer-import"),
    path("settings/", setup_views.settings_page, name="settings"),
    path("preview/", setup_views.preview, name="preview"),
    path("state/", setup_views.set_state, name="set-state"),
    path("code/", setup_views.replace_code, name="replace-code"),
    path("share/", setup_views.share, name="share"),
    path("delete/", setup_views.delete, name="delete-study"),
    path("students/", student_views.students_page, name="students"),
    path("students/admission/", student_views.change_admission, name="change-admission"),
    path("students/change/", student_views.change_students, name="change-students"),
    path("students/credit.xlsx", student_views.credit, {"extension": "xlsx"}, "credit"),
    path("students/credit.csv", student_views.credit, {"extension": "csv"}, "credit-csv"),
    path("students/voters/", student_views.voters_page, name="voters"),
    path("students/<id:student_id>/", student_views.student_page, name="student"),
    path("students/<id:student_id>/reset/", student_views.reset_number, name="reset-number"),
    path("ballots/<id:ballot_id>/change/", student_views.change_ballot, name="change-ballot"),
]

urlpatterns = [
    path("", dashboard.home, name="home"),
    path("studies/", setup_views.create, name="create-study"),
    path("studies/<str:name>/", include(study)),
    path("join/", voting.enter_code, name="join"),
    path("join/<str:code>", voting.vote, name="vote"),
    path("student/<slug:key>", voting.resume, name="resume"),
    path("signin/", accounts.sign_in, name="signin"),
    path("signin/<str:token>", accounts.follow_link, name="follow-link"),
    path("signout/", accounts.sign_out, name="signout"),
    path("account/", accounts.account, name="account"),
    path("account/tokens/", accounts.add_token, name="add-token"),
    path("account/tokens/<id:token_id>/revoke/", accounts.revoke_token, name="revoke-token"),
    path("accounts/", administration.accounts, name="accounts"),
    path("accounts/<id:user_id>/", administration.change_account, name="change-account"),
    path("language/", set_language, name="language"),
    path("healthz", hosting.health, name="health"),
    path("api/", api.urls),
]
