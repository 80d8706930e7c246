from django.urls import path, re_path

from dictionary.videos.responses import PARTS

from . import api, views

urlpatterns = [
    path("d/<slug:slug>/examples/", views.examples, name="examples"),
    path(
        "d/<slug:slug>/signs/<int:pk>/examples/<int:sense>/<int:start>/",
        views.more_examples,
        name="more-examples",
    ),
    re_path(rf"^recordings/(?P<pk>[0-9]{{1,18}})/{PARTS}$", views.recording_video, name="recording-video"),
    re_path(rf"^sentences/(?P<pk>[0-9]{{1,18}})/{PARTS}$", views.sentence_video, name="sentence-video"),
    re_path(rf"^examples/(?P<pk>[0-9]{{1,18}})/{PARTS}$", views.example_video, name="example-video"),
    path("api/v1/dictionaries/<slug:slug>/examples/", api.Examples.as_view()),
    path("api/v1/dictionaries/<slug:slug>/signs/<int:pk>/examples/", api.SignExamples.as_view()),
]
