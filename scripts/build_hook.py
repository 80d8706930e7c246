"""Puts the templates, static files, translations and tracker inside the wheel's `signary` package."""

import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        subprocess.run([sys.executable, "scripts/install_tracker.py"], cwd=self.root, check=True)
        subprocess.run([sys.executable, "scripts/messages.py", "compile"], cwd=self.root, check=True)
        if version != "editable":
            for folder in ("locale", "static", "templates"):
                build_data["force_include"][folder] = f"signary/{folder}"
