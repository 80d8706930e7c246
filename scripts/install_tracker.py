"""Fetch MediaPipe Holistic with npm and lay its files out in `static/tracker/VERSION/`."""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = "@mediapipe/holistic"
UNUSED = {"pose_landmark_heavy.tflite", "pose_landmark_lite.tflite", "index.d.ts"}


def install_tracker() -> None:
    version = json.loads((ROOT / "package.json").read_text())["dependencies"][PACKAGE]
    folder = ROOT / "static" / "tracker" / version
    if folder.is_dir():
        return
    npm = shutil.which("npm")
    if not npm:
        sys.exit("Signary needs npm to fetch its hand tracker: install Node.js, then try again.")
    subprocess.run([npm, "ci", "--omit=dev", "--loglevel=error"], cwd=ROOT, check=True)
    shutil.rmtree(folder.parent, ignore_errors=True)
    # Renamed at the end, so that an interrupted run is not taken for a finished one.
    partial = folder.with_name("partial")
    partial.mkdir(parents=True)
    for source in (ROOT / "node_modules" / PACKAGE).iterdir():
        if source.name not in UNUSED:
            content = source.read_bytes()
            (partial / source.name).write_bytes(content)
            (partial / f"{source.name}.gz").write_bytes(gzip.compress(content, 6, mtime=0))
    partial.rename(folder)


if __name__ == "__main__":
    install_tracker()
