from django.urls import path

from .learners import remembering
from .views import browsing, contributing, practising

urlpatterns = [
    path("d/<slug:slug>/learn/", browsing.learn, name="learn"),
    path("d/<slug:slug>/topics/<slug:topic>/", browsing.topic, name="topic"),
    path("d/<slug:slug>/lists/<slug:key>/", browsing.word_list, name="word-list"),
    path("d/<slug:slug>/sheet/", browsing.sheet, name="sheet"),
    path("d/<slug:slug>/signs/<int:pk>/keep/", browsing.keep, name="keep"),
    path("figures/<int:pk>/strip.svg", browsing.strip, name="strip"),
    path("d/<slug:slug>/signs/<int:pk>/try/", practising.try_it, name="try-it"),
    path(
        "d/<slug:slug>/signs/<int:pk>/attempt/",
        remembering(practising.AttemptResult.as_view()),
        name="attempt",
    ),
    path("d/<slug:slug>/quiz/<slug:way>/", practising.quiz, name="quiz"),
    path("d/<slug:slug>/contribute/", contributing.contribute, name="contribute"),
    path("d/<slug:slug>/gifts/", contributing.Gifts.as_view(), name="gifts"),
    path("d/<slug:slug>/chosen/", contributing.Chosen.as_view(), name="chosen"),
    path("gifts/<slug:secret>/", contributing.gift, name="gift"),
    path("api/v1/dictionaries/<slug:slug>/signs/<int:pk>/attempt/", practising.AttemptView.as_view()),
]
