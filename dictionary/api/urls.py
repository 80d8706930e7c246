from django.urls import path
from drf_spectacular.views import SpectacularAPIView

from . import views

app_name = "api"
urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("dictionaries/", views.DictionaryList.as_view(), name="dictionaries"),
    path("dictionaries/<slug:slug>/", views.DictionaryDetail.as_view(), name="dictionary"),
    path("dictionaries/<slug:slug>/search/", views.Search.as_view(), name="search"),
    path("dictionaries/<slug:slug>/signs/", views.SignList.as_view(), name="signs"),
    path("dictionaries/<slug:slug>/signs/<int:pk>/", views.SignDetail.as_view(), name="sign"),
]
