from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError


@contextmanager
def needs_training_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise CommandError(
            f'This needs {error.name}. In Signary\'s folder, run: .venv/bin/pip install ".[train]"'
        ) from None
