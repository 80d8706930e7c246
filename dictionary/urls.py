from django.urls import path

from . import views

urlpatterns = [
    path("d/<slug:slug>/results/", views.SignResults.as_view(), name="sign-results"),
    path("d/<slug:slug>/words/", views.words, name="words"),
    path("d/<slug:slug>/browse/", views.browse, name="browse"),
    path("figures/<int:pk>.svg", views.figure, name="figure"),
    path("switch/", views.switch, name="switch"),
]
