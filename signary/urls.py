from django.contrib import admin
from django.http import Http404
from django.urls import include, path, re_path
from django.utils.translation import gettext_lazy as _
from django_tasks_db.models import DBTaskResult

from . import views
from .live import views as live_views
from .login import LimitedLogin

admin.site.site_header = admin.site.site_title = _("Signary administration")
admin.site.login_form = LimitedLogin
admin.site.unregister(DBTaskResult)  # editors follow their jobs in the workbench

handler404 = views.not_found
urlpatterns = [
    path("api/v1/", include("dictionary.api.urls")),
    path("", views.home, name="home"),
    path("about/", views.about, name="about"),
    path("ready/", views.ready, name="ready"),
    path("health/", views.health, name="health"),
    path("d/<slug:slug>/", views.home, name="dictionary"),
    path("d/<slug:slug>/signs/<int:pk>/", views.entry, name="entry"),
    path("d/<slug:slug>/words/", views.words, name="words"),
    path("d/<slug:slug>/live/", live_views.live, name="live"),
    path("api/v1/dictionaries/<slug:slug>/transcribe/", live_views.Transcribe.as_view(), name="transcribe"),
    path("api/v1/dictionaries/<slug:slug>/sentence/", live_views.MakeSentence.as_view(), name="sentence"),
    path("", include("dictionary.urls")),
    path("", include("corpus.urls")),
    path("", include("learning.urls")),
    path("admin/workbench/<slug:slug>/", include("workbench.urls")),
    # Django's "view on site" gives any editor the address of any row, and a list's address is its key.
    re_path("^admin/r/", views.not_found, {"exception": Http404()}),
    path("admin/", admin.site.urls),
]
