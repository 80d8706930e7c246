import django_stubs_ext
from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

# Lets annotations such as ModelAdmin[Sign] run.
django_stubs_ext.monkeypatch()


class DictionaryConfig(AppConfig):
    name = "dictionary"
    verbose_name = _("Dictionary")

    def ready(self) -> None:
        from . import receivers  # noqa: F401
