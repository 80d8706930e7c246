from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from . import views

admin.site.site_header = admin.site.site_title = _("Signary administration")

urlpatterns = [
    path("", views.home, name="home"),
    path("about/", views.about, name="about"),
    path("health/", views.health, name="health"),
    path("d/<slug:slug>/", views.home, name="dictionary"),
    path("d/<slug:slug>/signs/<int:pk>/", views.entry, name="entry"),
    path("", include("dictionary.urls")),
    path("api/v1/", include("dictionary.api.urls")),
    path("admin/", admin.site.urls),
]
