"""What adding some productions will do: which are new, which are there, and whose credits change."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..editing.glosses import gloss_problem
from ..editing.journal import RowChange
from ..editing.resolver import How
from ..importing.importer import Importer
from ..importing.new_signs import NEW_SIGNS
from ..models import Job, Reference, Sign
from ..models.references import CREDIT
from .productions import Source
from .storage import ALREADY_THERE, NEW_REFERENCES, ReferenceWriter
from .withdrawal import Withdrawn, withdrawn_message


@dataclass
class ReferencePlan:
    importer: Importer[Any]
    new: list[Source] = field(default_factory=list)
    credits: list[tuple[str, RowChange]] = field(default_factory=list)  # each with the name of its file

    def add(self, sources: list[Source]) -> None:
        dictionary = self.importer.dictionary
        report = self.importer.report
        withdrawn = Withdrawn(dictionary)
        rows = dictionary.rows(Reference.objects.order_by()).values_list("sign", "key", "pk", *CREDIT)
        stored = {(sign, key): tuple(rest) for sign, key, *rest in rows.iterator()}
        published = set(dictionary.rows(Sign.objects.published()).values_list("pk", flat=True))
        for label in (NEW_SIGNS, NEW_REFERENCES, ALREADY_THERE):
            report.count(label, 0)
        self.importer.plan.signers += {source.credit.get("signer", "") for source in sources}
        for source in sources:
            if withdrawn.covers(source.credit.get("signer", ""), source.key):
                report.leave_out(source.name, withdrawn_message())
            elif not (named := self.with_sign(source)):
                continue
            elif twin := stored.get((named[1], source.key)):
                self.plan_credits(source, twin[0], dict(zip(CREDIT, twin[1:], strict=True)))
            else:
                self.plan_new(named[0], of_published_sign=named[1] in published)

    def with_sign(self, source: Source) -> tuple[Source, int | None] | None:
        """With the gloss that its sign has, or will have. None if the report says why it has neither."""
        resolver = self.importer.resolver
        report = self.importer.report
        found = resolver.by_file_name(source.gloss)
        if found.how == How.DELETED:
            report.leave_out(source.name, resolver.why_not(found))
        elif found.how == How.SEVERAL:
            report.refuse(source.name, resolver.why_not(found))
        elif found.sign:
            gloss = resolver.glosses[found.sign]
            report.count(found.how.value, example=f"{source.name} → {gloss}")
            return (source if gloss == source.gloss else replace(source, gloss=gloss)), found.sign
        elif problem := gloss_problem(source.gloss):
            report.refuse(source.name, problem)
        else:
            if resolver.caseless(source.gloss) not in resolver.planned:
                report.count(NEW_SIGNS, example=resolver.plan_gloss(source.gloss))
            return source, None
        return None

    def plan_new(self, source: Source, *, of_published_sign: bool) -> None:
        # The video of a draft sign is hidden with it, and is published with it.
        if self.importer.choices.draft and of_published_sign:
            source = replace(source, published=False)
        self.new.append(source)
        self.importer.report.count(NEW_REFERENCES, example=source.name)
        if not source.published:
            self.importer.report.count(gettext_noop("references kept as drafts"), example=source.name)

    def plan_credits(self, source: Source, reference: int, stored: dict[str, str]) -> None:
        report = self.importer.report
        new = {name: text for name, text in source.credit.items() if text and text != stored[name]}
        if not new:
            report.count(ALREADY_THERE)
            return
        change = RowChange(Reference._meta.label, reference, {name: stored[name] for name in new}, new)
        self.credits.append((source.name, change))
        self.importer.overwrites.append(change)
        report.count(gettext_noop("credits updated"), example=source.name)
        report.show_change(source.name, [(_(name), stored[name], text) for name, text in new.items()])

    def apply(self, job: Job) -> None:
        importer = self.importer
        self.update_credits(job)
        importer.report.reset(NEW_REFERENCES)
        ReferenceWriter(importer.resolver, job.editor, importer.report, job, importer.publishes_unknown).add(
            self.new
        )

    @transaction.atomic
    def update_credits(self, job: Job) -> None:
        self.importer.dictionary.lock()
        made = []
        for name, change in self.credits:
            if change.rows.filter(pk=change.pk, **change.before or {}).update(**change.after or {}):
                made.append(change)
            else:
                self.importer.report.leave_out(name, _("An editor has changed it here."))
        if made:
            job.journals.create(rows=made)
            self.importer.dictionary.revise()
