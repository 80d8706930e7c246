"""The hand tracker's files, as the browser needs to know them."""

from dataclasses import dataclass
from functools import cache

from django.conf import settings

# The large files, which the browser fetches itself in order to show progress.
LARGE_FILES = (
    "holistic_solution_packed_assets.data",
    "holistic_solution_simd_wasm_bin.wasm",
    "pose_landmark_full.tflite",
)


@dataclass(frozen=True)
class TrackerFiles:
    download_megabytes: int
    manifest: dict[str, object]


@cache
def tracker_files() -> TrackerFiles | None:
    script = next(settings.STATICFILES_DIRS[0].glob("tracker/[0-9]*/holistic.js"), None)
    if script is None:
        return None
    folder = script.parent
    compressed = sum((folder / f"{name}.gz").stat().st_size for name in LARGE_FILES)
    manifest: dict[str, object] = {
        "folder": f"{settings.STATIC_URL}tracker/{folder.name}/",
        "sizes": {name: (folder / name).stat().st_size for name in LARGE_FILES},
    }
    return TrackerFiles(round(compressed / 1e6), manifest)
