"""Importing through the site: a file is stored, previewed as often as needed, and confirmed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from hashlib import file_digest
from tempfile import TemporaryFile
from typing import IO, Any, cast

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.builds import jobs
from recommender.errors import Forbidden, Refused, Unknown
from recommender.importing import actions
from recommender.importing.kinds import USER, Kind, kind_of
from recommender.importing.loading import check_options
from recommender.importing.tables import MAX_FILE_BYTES
from recommender.importing.tables.limits import MAX_CELL_LENGTH, MB
from recommender.importing.tables.reader import ZIP_SIGNATURE
from recommender.models import SITE_REALM, Catalogue, Upload, Viewer, domain_of
from recommender.models.builds import IMPORT, PREVIEW
from recommender.models.domain import managed_by, require_manager
from recommender.models.uploads import MAX_NAME, UploadQuerySet

STALE_AFTER = timedelta(hours=24)
MAX_WAITING = 20
KEPT = 100
# Text up to this size is previewed within the request, which is quicker than waiting for a worker.
SMALL_BYTES = 100_000
NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")

Options = Mapping[str, str]


def max_bytes() -> int:
    return min(MAX_FILE_BYTES, int(settings.MAX_REQUEST_MB * MB))


def history(actor: Viewer) -> UploadQuerySet:
    return (
        Upload.objects.filter(managed_by(actor)).select_related("catalogue", "job").order_by("-pk")
    )


def find(actor: Viewer, upload_id: int) -> Upload:
    if upload := history(actor).filter(pk=upload_id).first():
        return upload
    raise Unknown(_("There is no such import."))


def kind_for(upload: Upload) -> Kind:
    return kind_of(domain_of(upload.catalogue.key), upload.kind)


def receive(
    actor: Viewer,
    key: str,
    kind: str,
    file: "File[Any]",
    columns: Options | None = None,
    given: Options | None = None,
    *,
    dry_run: bool = True,
) -> Upload:
    """Store the file, and preview it or else import it."""
    require_manager(actor, key)
    options = _options(kind_of(domain_of(key), kind), columns or {}, given or {})
    if file.size > max_bytes():
        limit = {"limit": max_bytes() / MB}
        raise Refused(_("The file is larger than %(limit)g MB. Split it into parts.") % limit)
    same = {"kind": kind, "digest": file_digest(cast(Any, file), "sha256").hexdigest(), **options}
    name = "".join(filter(str.isprintable, file.name or ""))[:MAX_NAME]
    path, upload = actions.store(file), None
    try:
        with transaction.atomic():
            uploads = Catalogue.objects.lock(key).uploads
            states = Upload.UNCONFIRMED if dry_run else [Upload.State.IMPORTING]
            newest = uploads.order_by("-pk").values("pk")[:1]
            if sent_twice := uploads.filter(pk__in=newest, state__in=states, **same).first():
                return sent_twice
            if uploads.exclude(path="").count() >= MAX_WAITING:
                raise Refused(_("%d files are waiting. Import or discard some.") % MAX_WAITING)
            old = uploads.filter(path="").order_by("-pk").values_list("pk", flat=True)[KEPT:]
            uploads.filter(pk__in=list(old)).delete()
            new = uploads.create(name=name, size=file.size, path=path, **same)
            _queue(new, PREVIEW if dry_run else IMPORT)
        upload = new
    finally:
        if upload is None:
            default_storage.delete(path)
    return _hurried(actor, upload)


def preview(actor: Viewer, upload_id: int, columns: Options, given: Options) -> Upload:
    """Check the file again, with these columns and values."""
    with _locked(actor, upload_id) as upload:
        if upload.state not in Upload.UNCONFIRMED:
            raise Refused(_("That file is no longer waiting. Upload it again."))
        options = _options(kind_for(upload), columns, given)
        upload.columns, upload.given = options["columns"], options["given"]
        _queue(upload, PREVIEW)
    return _hurried(actor, upload)


def confirm(actor: Viewer, upload_id: int) -> Upload:
    """Import the file as it was last previewed, after any that were confirmed before it."""
    with _locked(actor, upload_id) as upload:
        if upload.state == Upload.State.READY:
            upload.layout = {}
            _queue(upload, IMPORT)
        elif upload.state not in (Upload.State.IMPORTING, Upload.State.DONE):
            raise Refused(_("Only a file whose preview shows no fault can be imported."))
    return upload


def discard(actor: Viewer, upload_id: int) -> None:
    with _locked(actor, upload_id) as upload:
        if upload.state in Upload.UNCONFIRMED:
            upload.close(Upload.State.DISCARDED)
        elif upload.state != Upload.State.DISCARDED:
            raise Refused(_("That import has begun, and cannot be taken back."))


def discard_stale() -> None:
    stale = Upload.objects.unconfirmed().filter(changed__lt=timezone.now() - STALE_AFTER)
    if stale.exists():
        stale.discard(_("Nobody confirmed it within a day."))


def may_download(key: str, kind: Kind) -> bool:
    """Staff see no member's grades or hidden memberships. Only whoever runs the server can."""
    return domain_of(key).realm != SITE_REALM or all(f.name != USER.name for f in kind.fields)


def exported(actor: Viewer, key: str, kind: str) -> tuple[IO[bytes], str]:
    """A kind's export in a file that vanishes when it is closed, and a name for it."""
    require_manager(actor, key)
    found = kind_of(domain_of(key), kind)
    if not may_download(key, found):
        raise Forbidden(_("That holds what members keep private. Use the `export` command."))
    text = TemporaryFile("w+", encoding="utf-8", newline="")  # noqa: SIM115
    actions.write_export(key, kind, text)
    text.seek(0)
    extension = found.format.extension if found.format else "csv"
    return cast(IO[bytes], text.detach()), f"{key}-{kind}.{extension}"


@contextmanager
def _locked(actor: Viewer, upload_id: int) -> Iterator[Upload]:
    key = find(actor, upload_id).catalogue.key
    with transaction.atomic():
        Catalogue.objects.lock(key)  # As a job does when it ends.
        yield history(actor).select_for_update(of=["self"]).get(pk=upload_id)


def _options(kind: Kind, columns: Options, given: Options) -> dict[str, dict[str, str]]:
    for text in (*columns, *columns.values(), *given, *given.values()):
        if NOT_TEXT.search(text) or len(text) > MAX_CELL_LENGTH:
            raise Refused(_("A header or a value is too long, or is not text."))
    given = {name: value.strip() for name, value in given.items() if value.strip()}
    check_options(kind, columns, given)
    return {"columns": dict(columns), "given": given}


def _queue(upload: Upload, job_kind: str) -> None:
    upload.drop_job()
    arguments = {name: getattr(upload, name) for name in ("kind", "path", "columns", "given")}
    upload.job = upload.catalogue.jobs.create(kind=job_kind, arguments=arguments)
    upload.state = Upload.State.CHECKING if job_kind == PREVIEW else Upload.State.IMPORTING
    upload.first_rows, upload.summary, upload.error = [], {}, ""
    upload.save()


def _hurried(actor: Viewer, upload: Upload) -> Upload:
    if upload.state != Upload.State.CHECKING or upload.size > SMALL_BYTES:
        return upload
    with default_storage.open(upload.path) as file:
        is_packed = file.read(len(ZIP_SIGNATURE)) == ZIP_SIGNATURE
    if upload.job_id and not is_packed:
        jobs.run(upload.job_id)
    return find(actor, upload.pk)
