from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LearningConfig(AppConfig):
    name = "learning"
    verbose_name = _("Community")

    def ready(self) -> None:
        from . import receivers  # noqa: F401
