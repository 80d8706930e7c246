from django.urls import path, re_path

from .videos.responses import PARTS
from .views import by_form, pages

urlpatterns = [
    path("d/<slug:slug>/results/", pages.SignResults.as_view(), name="sign-results"),
    path("d/<slug:slug>/lexicon.ecv", pages.vocabulary, name="vocabulary"),
    re_path(rf"^references/(?P<pk>[0-9]{{1,18}})/{PARTS}$", pages.reference_video, name="reference-video"),
    path("d/<slug:slug>/browse/", pages.browse, name="browse"),
    path("d/<slug:slug>/form/", by_form.by_form, name="by-form"),
    path("forms/<slug:version>.svg", by_form.pictures, name="form-pictures"),
    path("figures/<int:pk>.svg", pages.figure, name="figure"),
    path("switch/", pages.switch, name="switch"),
]
