from django.urls import path

from annotator.students import group_views, roster_views, views

study = [
    path("students/", views.students_page, name="students"),
    path("students/roster/", roster_views.roster_page, name="roster"),
    path("students/admission/", views.change_admission, name="change-admission"),
    path("students/change/", views.change_students, name="change-students"),
    path("students/credit.xlsx", views.credit, {"extension": "xlsx"}, "credit"),
    path("students/credit.csv", views.credit, {"extension": "csv"}, "credit-csv"),
    path("students/moodle.csv", views.credit, {"extension": "moodle"}, "credit-moodle"),
    path("students/voters/", views.voters_page, name="voters"),
    path("students/<id:student_id>/", views.student_page, name="student"),
    path("students/<id:student_id>/reset/", views.reset_number, name="reset-number"),
    path("groups/", group_views.groups_page, name="groups"),
    path("groups/add/", group_views.add_group, name="add-group"),
    path("groups/<id:group_id>/", group_views.change_group, name="change-group"),
    path("ballots/<id:ballot_id>/change/", views.change_ballot, name="change-ballot"),
]
