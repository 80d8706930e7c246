from django.urls import path

from .job_kinds import JobKind
from .views import contributions, exports, history, home, imports, jobs, merging, sign_forms, signers, videos

app_name = "workbench"
urlpatterns = [
    path("", home.home, name="home"),
    path("jobs/", jobs.jobs, name="jobs"),
    path("jobs/<int:pk>/", jobs.job, name="job"),
    path("jobs/<int:pk>/result/", jobs.job_result, name="job-result"),
    path("lexicon/", imports.upload, {"kind": JobKind.LEXICON}, name="import-lexicon"),
    path("lexicon.<slug:suffix>", exports.export, name="export-lexicon"),
    path("videos/", imports.upload, {"kind": JobKind.SIGNS}, name="import-signs"),
    path("minimal-pairs/", sign_forms.minimal_pairs, name="minimal-pairs"),
    path("signs/<int:pk>/form/", sign_forms.curate, name="form"),
    path("track/", videos.track, name="track"),
    path("references/<int:pk>/landmarks/", videos.landmarks, name="landmarks"),
    path("signs/<int:pk>/video/", videos.record, name="record"),
    path("signs/<int:pk>/history/", history.history, name="history"),
    path("signs/<int:first>/and/<int:second>/", merging.compare, name="merge"),
    path("corpus/", imports.upload, {"kind": JobKind.CORPUS}, name="import-corpus"),
    path("signers/", signers.signers, name="signers"),
    path("contributions/", contributions.queue, name="queue"),
    path("contributions/<int:pk>/", contributions.decision, name="decision"),
    path("contributions/<int:pk>/figure.svg", contributions.figure, name="contribution-figure"),
    path("contributions/<int:pk>/video", contributions.video, name="contribution-video"),
]
