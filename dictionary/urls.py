from django.urls import path, re_path

from . import views
from .videos.serving import PARTS

urlpatterns = [
    path("d/<slug:slug>/results/", views.SignResults.as_view(), name="sign-results"),
    path("d/<slug:slug>/lexicon.ecv", views.vocabulary, name="vocabulary"),
    re_path(rf"^references/(?P<pk>[0-9]+)/{PARTS}$", views.reference_video, name="reference-video"),
    path("d/<slug:slug>/browse/", views.browse, name="browse"),
    path("figures/<int:pk>.svg", views.figure, name="figure"),
    path("switch/", views.switch, name="switch"),
]
