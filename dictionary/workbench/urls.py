from django.urls import path

from . import forms, history, home, lexicon, videos

urlpatterns = [
    path("", home.home, name="home"),
    path("jobs/<int:pk>/", home.job, name="job"),
    path("jobs/<int:pk>/result/", home.job_result, name="job-result"),
    path("lexicon/", lexicon.upload, name="import-lexicon"),
    path("lexicon/<int:pk>/", lexicon.preview, name="preview-lexicon"),
    path("lexicon.<slug:suffix>", lexicon.export, name="export-lexicon"),
    path("videos/", videos.upload, name="import-signs"),
    path("minimal-pairs/", forms.minimal_pairs, name="minimal-pairs"),
    path("signs/<int:pk>/form/", forms.curate, name="form"),
    path("track/", videos.track, name="track"),
    path("references/<int:pk>/landmarks/", videos.landmarks, name="landmarks"),
    path("signs/<int:pk>/video/", videos.record, name="record"),
    path("signs/<int:pk>/history/", history.history, name="history"),
    path("signs/<int:first>/and/<int:second>/", history.merge, name="merge"),
]
