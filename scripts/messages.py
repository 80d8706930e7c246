"""Keeps the interface's translations, in `locale/`.

`compile` needs only polib, so it runs on hosts without gettext and while the wheel is built.
`extract` needs Django and gettext, and leaves each new string with an empty translation.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ["corpus", "dictionary", "learning", "signary", "templates", "workbench"]
VOCABULARY = ROOT / "recognition" / "form" / "vocabulary.toml"


def catalogues() -> list[Path]:
    return sorted(ROOT.glob("locale/*/LC_MESSAGES/django.po"))


def compile_catalogues() -> None:
    for source in catalogues():
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            polib.pofile(source).save_as_mofile(str(compiled))


def vocabulary_as_python() -> str:
    """The form's labels, which pages translate at run time, as calls that gettext can find."""
    units = tomllib.loads(VOCABULARY.read_text(encoding="utf-8"))
    return "".join(
        f"# Translators: a sign's form ({unit})\ngettext({value['label']!r})\n"
        for unit, values in units.items()
        for value in values.values()
    )


def find_messages() -> polib.POFile:
    """Every string to translate. `makemessages` writes beside what it reads, so it is given a copy."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in SOURCES:
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        (copy / "vocabulary.py").write_text(vocabulary_as_python(), encoding="utf-8")
        (copy / "locale").mkdir()
        subprocess.run(
            [sys.executable, "-m", "django", "makemessages", "--locale=en", "--no-location", "--verbosity=0"],
            cwd=copy,
            # The project's settings would send the result to the real `locale/`.
            env={name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"},
            check=True,
        )
        return polib.pofile(copy / "locale" / "en" / "LC_MESSAGES" / "django.po")


def extract() -> None:
    found = find_messages()
    for path in catalogues():
        # polib merges without guessing, and leaves the header alone.
        catalogue = polib.pofile(path, wrapwidth=0)
        catalogue.merge(found)
        current = (entry for entry in catalogue if not entry.obsolete)
        catalogue[:] = sorted(current, key=lambda entry: (entry.msgid, entry.msgctxt or ""))
        catalogue.save()
        print(f"{path.relative_to(ROOT)}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    commands = {"compile": compile_catalogues, "extract": extract}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    commands[parser.parse_args().command]()
