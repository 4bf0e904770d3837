from django.urls import path

from communities.questions import api, views

urlpatterns = [
    path("staff/questions/", views.report, name="open-questions"),
    path("staff/questions/survey/", views.switch_survey, name="switch-survey"),
    path("staff/questions/<slug:question>/", views.report, name="open-question"),
    path("staff/questions/<slug:question>/csv/", views.download, name="download-question"),
    path("c/<slug:slug>/survey/", views.answer, name="answer-survey"),
    path("api/v1/questions/<slug:question>/", api.QuestionView.as_view()),
    path("api/v1/survey/", api.SurveyView.as_view()),
    path("api/v1/communities/<slug:slug>/survey/", api.SurveyAnswerView.as_view()),
]
