from django.urls import path, re_path

from . import views
from .forms import views as form_views
from .videos.serving import PARTS

urlpatterns = [
    path("d/<slug:slug>/results/", views.SignResults.as_view(), name="sign-results"),
    path("d/<slug:slug>/lexicon.ecv", views.vocabulary, name="vocabulary"),
    re_path(rf"^references/(?P<pk>[0-9]{{1,18}})/{PARTS}$", views.reference_video, name="reference-video"),
    path("d/<slug:slug>/browse/", views.browse, name="browse"),
    path("d/<slug:slug>/form/", form_views.by_form, name="by-form"),
    path("forms/<slug:version>.svg", form_views.pictures, name="form-pictures"),
    path("figures/<int:pk>.svg", views.figure, name="figure"),
    path("switch/", views.switch, name="switch"),
]
