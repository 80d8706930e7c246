"""Taking an import through its steps, as a job."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from ..formats.files import FileError
from ..jobs.report import JobReport, storable
from ..jobs.runner import WaitsForEditor, running
from ..models import Job, Upload
from .importer import Importer, PlanChanged
from .plan import Plan


def stored_plan(job: Job) -> Plan:
    return msgspec.convert(job.plan, Plan)


def run_uploaded(importer_class: type[Importer[Any]], job: Job, folder: Path, report: JobReport) -> None:
    """It ends in a preview, unless the editor has confirmed this very plan."""
    choices = msgspec.convert(job.options, importer_class.choices_class)
    importer = importer_class(job.dictionary, choices, report, folder)
    try:
        importer.read(sorted(folder.iterdir()))
        importer.make_plan()
    except FileError as error:
        importer.plan.problem = str(error)
    try:
        if job.confirmed and not importer.plan.problem:
            # One that was interrupted has changed its own plan.
            job.seen = "" if has_written(job) else job.seen
            importer.check_plan(job)
            return apply_import(importer, job)
    except PlanChanged:
        pass
    running(job).update(plan=storable(asdict(importer.plan)))
    raise WaitsForEditor


def apply_import(importer: Importer[Any], job: Job) -> None:
    job.applied = job.applied or timezone.now()
    # The samples in a plan must not outlast a withdrawal.
    plan = asdict(Plan(signers=importer.plan.signers))
    row = Job.objects.filter(pk=job.pk)
    options = storable(asdict(importer.choices))
    if not row.exclude(state=Job.State.FAILED).update(
        applied=job.applied, options=options, plan=storable(plan)
    ):
        raise FileError(_("It has been stopped."))
    try:
        importer.apply(job)
    finally:
        # An import that changed nothing is not the one that an undo means.
        row.update(applied=job.applied if has_written(job) else None)


def has_written(job: Job) -> bool:
    """Whether any app has something of it to undo."""
    traces = (each.name for each in Job._meta.related_objects if each.related_model is not Upload)
    return any(getattr(job, name).exists() for name in traces)
