"""The jobs that import a stored file, and that preview an upload."""

from functools import partial
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _

from recommender.builds import jobs
from recommender.builds.studies import Abandoned, report_or_stop
from recommender.errors import Refused
from recommender.importing.kinds import Kind, kind_of
from recommender.importing.loading import check, load, require_fit
from recommender.importing.tables.layout import layout_of
from recommender.importing.wording import for_page, rows_data, summary_data
from recommender.importing.writer import Writer
from recommender.models import Domain, Job, Upload, domain_of


def _opened(job: Job) -> tuple[Domain, Kind, bytes, dict[str, str], dict[str, str]]:
    domain, asked = domain_of(job.catalogue.key), job.arguments
    with default_storage.open(asked["path"]) as file:
        return domain, kind_of(domain, asked["kind"]), file.read(), asked["columns"], asked["given"]


def _writer(job: Job, dry_run: bool) -> Writer:
    def progress(what: str, done: int, total: int) -> None:
        report_or_stop(job, what=what, done=done, total=total)

    return Writer(domain_of(job.catalogue.key), dry_run, progress)


def _import(job: Job) -> jobs.Result:
    try:
        checked, writer = check(*_opened(job)), _writer(job, dry_run=False)
        require_fit(checked, writer)
        summary = load(checked, writer)
    except Refused as refusal:  # Another attempt would end the same way.
        return {"refusal": for_page(refusal)}
    except Abandoned:
        return {}
    if job.attempt > 1:
        summary.notes.append(
            _("The import was interrupted. What it had written by then counts as unchanged.")
        )
    return {"summary": summary_data(summary)}


def _settle_import(job: Job) -> None:
    error = job.result.get("refusal", job.error)
    if upload := Upload.objects.filter(job=job).first():
        if job.state == Job.State.FAILED:
            error = _("It stopped part-way. Upload the file again to finish it. %s") % error
        upload.summary = job.result.get("summary", {})
        upload.close(Upload.State.FAILED if error else Upload.State.DONE, error)
        return
    transaction.on_commit(partial(default_storage.delete, job.arguments["path"]))
    if error:
        Job.objects.filter(pk=job.pk).update(state=Job.State.FAILED, result={}, error=error)
    else:
        job.delete()


def _preview(job: Job) -> jobs.Result:
    found: dict[str, Any] = {}
    try:
        domain, kind, data, columns, given = _opened(job)
        if not kind.format:
            found["layout"] = layout_of(data, kind.readable, columns)
        checked = check(domain, kind, data, columns, given)
        summary = load(checked, _writer(job, dry_run=True))
    except Refused as refusal:
        return found | {"refusal": for_page(refusal)}
    except Abandoned:
        return {}
    return found | {"first_rows": rows_data(checked), "summary": summary_data(summary)}


def _settle_preview(job: Job) -> None:
    upload = Upload.objects.get(job=job)
    upload.layout = job.result.get("layout", upload.layout)
    upload.first_rows = job.result.get("first_rows", [])
    upload.summary = job.result.get("summary", {})
    upload.error = job.result.get("refusal", job.error)
    upload.state = Upload.State.FAULTY if upload.error else Upload.State.READY
    upload.drop_job()
    upload.save()


IMPORTS = jobs.JobKind(_import, _settle_import)
PREVIEWS = jobs.JobKind(_preview, _settle_preview)
