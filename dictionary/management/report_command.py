from django.core.management import BaseCommand, CommandError

from dictionary.jobs.report import JobReport, storable
from dictionary.references.tracking import UNTRACKED

EXAMPLES = 5
CHANGES = 20


class ReportCommand(BaseCommand):
    """It ends with a job's report."""

    def show_progress(self, report: JobReport) -> None:
        if self.stderr.isatty():
            self.stderr.write(f"\r\033[K{report.stage}: {report.done}/{report.total}\r", str, ending="")

    def write_problems(self, report: JobReport) -> None:
        for name, cause in storable(report.left_out):
            self.stdout.write(f"Left out {name!r}: {cause}")
        for name, cause in storable(report.refused):
            self.stderr.write(f"Refused {name!r}: {cause}")

    def conclude(self, report: JobReport, *, has_written: bool) -> None:
        lines = [
            f"Read as {encoding}: {some(files, len(files))}" for encoding, files in report.encodings.items()
        ]
        for label, number, examples in report.rows():
            if examples:
                lines.append(f"{label[0].upper()}{label[1:]}: {some(examples, number)}")
        for name, differences in report.changes[:CHANGES]:
            lines += [
                f"{name}, {field}: {old[:80]!r} → {new[:80]!r}" for field, old, new in differences if old
            ]
        for line in storable(lines + report.notes):
            self.stdout.write(line)
        self.write_problems(report)
        self.stdout.write(report.summary)
        if report.refused:
            raise CommandError(
                "Something was refused. The rest is in." if has_written else "Something was refused."
            )
        if report.counts.get(UNTRACKED):
            raise CommandError(
                "Some videos are not tracked. Choose “Track videos in this browser” in the workbench, or "
                'in Signary\'s folder run .venv/bin/pip install ".[video]" and import again.'
            )


def some(examples: list[str], number: int) -> str:
    return ", ".join(examples[:EXAMPLES]) + (", …" if min(number, len(examples)) > EXAMPLES else "")
