"""Importing videos and landmarks of signs."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path, PurePosixPath

from django.utils.translation import gettext as _

from ..formats.files import FileError, files_in
from ..formats.zips import is_zip
from ..importing.importer import Importer
from ..importing.plan import Choices
from ..models import Job
from ..text import fingerprint, tidy
from .duplicates import find_duplicates
from .folders import folder_of_signs, read_folder
from .layouts import Layout, layouts_of
from .productions import Source
from .reference_plan import ReferencePlan
from .tracking import track_waiting


class SignsImporter(Importer[Choices]):
    kind = "signs"
    choices_class = Choices
    sources: list[Source]
    is_zipped: bool
    references: ReferencePlan

    def read(self, paths: list[Path]) -> None:
        """`paths` are one folder, one zip, or all the files of a folder."""
        self.is_zipped = any(map(is_zip, paths))
        if not self.is_zipped:
            folder = paths[0] if paths[0].is_dir() else paths[0].parent
        elif len(paths) == 1:
            unpacked = self.unpacked(paths[0])
            folder = folder_of_signs(unpacked)
            self.is_zipped = folder == unpacked
            for path in files_in(unpacked):
                if not path.is_relative_to(folder):
                    self.report.leave_out(path.relative_to(unpacked), _("It is not in the folder of signs."))
        else:
            raise FileError(_("Upload one zip, or files that are not zips."))
        self.sources = read_folder(folder, self.choices.credit, self.decoder, self.report)

    def plan_changes(self) -> None:
        layouts = self.layouts()
        named = []
        for source in self.sources:
            path = PurePosixPath(source.name)
            folder = tidy(path.parent.name)
            gloss = folder if layouts.get(folder) == Layout.FOLDER else tidy(path.stem)
            named.append(source if source.gloss else replace(source, gloss=gloss))
        self.references = ReferencePlan(self)
        self.references.add(named)
        self.note_drafts()

    def layouts(self) -> dict[str, Layout]:
        folders = defaultdict(list)
        for path in (PurePosixPath(source.name) for source in self.sources if not source.gloss):
            folders[tidy(path.parent.name)].append(tidy(path.stem))
        may_wrap = self.is_zipped and len(folders) == 1
        folders.pop("", None)
        layouts = layouts_of(folders, self.resolver, may_wrap=may_wrap)
        if unsure := {
            folder: folders[folder] for folder, layout in layouts.items() if layout == Layout.UNSURE
        }:
            folder, [file, *_others] = next(iter(unsure.items()))
            text = _("Which is the gloss, in these folders: %s?") % ", ".join(list(unsure)[:10])
            options = {
                Layout.FILES.value: _("Each file's name, such as %s") % file,
                Layout.FOLDER.value: _("The folder's name, such as %s") % folder,
            }
            answer = self.ask("names", fingerprint(unsure)[:8], text, options)
            layouts |= dict.fromkeys(unsure, Layout(answer))
        return layouts

    def apply(self, job: Job) -> None:
        self.recount_new_signs()
        self.references.apply(job)
        track_waiting(self.dictionary, self.report)
        find_duplicates(self.dictionary)
