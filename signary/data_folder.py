"""Where a site keeps its database, media and secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# A wheel has the templates and static files inside this package; a checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE if INSTALLED else PACKAGE.parent


def data_folder() -> Path:
    default = platformdirs.user_data_path("signary") if INSTALLED else ASSETS / "data"
    folder = Path(os.environ.get("SIGNARY_DATA") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(f"Cannot use {folder} for data ({error.strerror}): set SIGNARY_DATA.") from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place whole, so that processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text()
