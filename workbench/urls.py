from django.urls import path

from .views import contributions, corpus, history, home, lexicon, sign_forms, signers, videos

app_name = "workbench"
urlpatterns = [
    path("", home.home, name="home"),
    path("jobs/<int:pk>/", home.job, name="job"),
    path("jobs/<int:pk>/result/", home.job_result, name="job-result"),
    path("lexicon/", lexicon.upload, name="import-lexicon"),
    path("lexicon/<int:pk>/", lexicon.preview, name="preview-lexicon"),
    path("lexicon.<slug:suffix>", lexicon.export, name="export-lexicon"),
    path("videos/", videos.upload, name="import-signs"),
    path("minimal-pairs/", sign_forms.minimal_pairs, name="minimal-pairs"),
    path("signs/<int:pk>/form/", sign_forms.curate, name="form"),
    path("track/", videos.track, name="track"),
    path("references/<int:pk>/landmarks/", videos.landmarks, name="landmarks"),
    path("signs/<int:pk>/video/", videos.record, name="record"),
    path("signs/<int:pk>/history/", history.history, name="history"),
    path("signs/<int:first>/and/<int:second>/", history.merge, name="merge"),
    path("corpus/", corpus.upload, name="import-corpus"),
    path("corpus/<int:pk>/", corpus.preview, name="preview-corpus"),
    path("signers/", signers.signers, name="signers"),
    path("contributions/", contributions.queue, name="queue"),
    path("contributions/<int:pk>/", contributions.decision, name="decision"),
    path("contributions/<int:pk>/figure.svg", contributions.figure, name="contribution-figure"),
    path("contributions/<int:pk>/video", contributions.video, name="contribution-video"),
]
