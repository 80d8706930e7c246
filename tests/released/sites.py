"""The site that version 1 wrote."""

import json
import shutil
import zipfile
from pathlib import Path

VERSION_1 = Path(__file__).with_name("version_1")
KNOWN_TO_USERS = json.loads((VERSION_1 / "known_to_users.json").read_text())


def copy_data_folder(folder):
    with zipfile.ZipFile(VERSION_1 / "backup.zip") as backup:
        backup.extractall(folder, [name for name in backup.namelist() if name.startswith("media/")])
    shutil.copy(VERSION_1 / "signary.sqlite3", folder)
    return folder
