from django.urls import path

from .learners import remembering
from .views import contributions, lists, practice

urlpatterns = [
    path("d/<slug:slug>/learn/", lists.learn, name="learn"),
    path("d/<slug:slug>/topics/<slug:topic>/", lists.topic, name="topic"),
    path("d/<slug:slug>/lists/<slug:key>/", lists.word_list, name="word-list"),
    path("d/<slug:slug>/sheet/", lists.sheet, name="sheet"),
    path("d/<slug:slug>/signs/<int:pk>/keep/", lists.keep, name="keep"),
    path("figures/<int:pk>/strip.svg", lists.strip, name="strip"),
    path("d/<slug:slug>/signs/<int:pk>/try/", practice.try_it, name="try-it"),
    path(
        "d/<slug:slug>/signs/<int:pk>/attempt/",
        remembering(practice.AttemptResult.as_view()),
        name="attempt",
    ),
    path("d/<slug:slug>/quiz/<slug:way>/", practice.quiz, name="quiz"),
    path("d/<slug:slug>/contribute/", contributions.contribute, name="contribute"),
    # Hosts' proxies and contributors' private links hold the addresses with "gifts".
    path("d/<slug:slug>/gifts/", contributions.Submissions.as_view(), name="submissions"),
    path("d/<slug:slug>/chosen/", contributions.Chosen.as_view(), name="chosen"),
    path("gifts/<slug:secret>/", contributions.submission, name="submission"),
    path("api/v1/dictionaries/<slug:slug>/signs/<int:pk>/attempt/", practice.AttemptView.as_view()),
]
