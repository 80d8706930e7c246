"""The `signary` command, which is also `manage.py`."""

import os
import sys


def configure() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "signary.settings"
    # Each worker has one core. NumPy's own threads would only fight the other workers for theirs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main() -> None:
    configure()
    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)
