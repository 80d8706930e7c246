"""Puts the templates, static files and tracker inside the wheel's `signary` package."""

import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        subprocess.run([sys.executable, "scripts/install_tracker.py"], cwd=self.root, check=True)
        if version != "editable":
            build_data["force_include"].update({"static": "signary/static", "templates": "signary/templates"})
