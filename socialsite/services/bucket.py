"""Django's storage in an S3-compatible bucket, whose every failure is a prompt `StorageDown`."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import Any

import boto3
from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.files import File
from storages.backends.s3 import S3Storage

from recommender.errors import StorageDown

# After a failure to connect, so that the requests behind it do not each wait as long.
PAUSE_SECONDS = 3
MB = 2**20
CONFIG = Config(
    connect_timeout=2,
    read_timeout=10,
    retries={"mode": "standard", "total_max_attempts": 2},
    max_pool_connections=32,
    # Not every compatible server knows the checksums that Amazon added in 2025.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)


class BucketStorage(S3Storage):
    client_config = CONFIG
    _paused_until = 0.0

    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        """All of it at once, so that reading cannot fail later."""
        copy = SpooledTemporaryFile(16 * MB)  # noqa: SIM115
        with self._asking():
            body = self.bucket.Object(self._normalize_name(name)).get()["Body"]
            shutil.copyfileobj(body, copy, MB)
        copy.seek(0)
        return File(copy, name)

    def _save(self, name: str, content: Any) -> str:
        with self._asking():
            return super()._save(name, content)

    def delete(self, name: str) -> None:
        """Now or later: what was erased must not stay because of an outage."""
        try:
            with self._asking():
                super().delete(name)
        except StorageDown:
            apps.get_model("socialsite.Leftover").objects.create(path=name)

    def listdir(self, name: str) -> tuple[list[str], list[str]]:
        with self._asking():
            return super().listdir(name)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        if time.monotonic() < self._paused_until:
            raise StorageDown("It did not answer a moment ago.")
        try:
            yield
        except (ClientError, Boto3Error) as error:
            if _code(error) == "NoSuchKey":
                raise FileNotFoundError(str(error)) from error
            raise StorageDown(str(error)) from error
        except BotoCoreError as error:
            self._paused_until = time.monotonic() + PAUSE_SECONDS
            raise StorageDown(str(error)) from error


def agreed(options: dict[str, Any], name: str, proposal: str) -> str:
    """The text under this name, which the first to propose one decides. It needs no settings."""
    client = boto3.Session(options["access_key"], options["secret_key"], options["security_token"])
    s3 = client.client(
        "s3", options["region_name"], endpoint_url=options["endpoint_url"], config=CONFIG
    )
    place = {"Bucket": options["bucket_name"], "Key": f"{options['location']}/{name}".lstrip("/")}
    try:
        # Looking first protects it on a server that ignores the condition.
        listed = s3.list_objects(Bucket=place["Bucket"], Prefix=place["Key"]).get("Contents", [])
        try:
            if place["Key"] not in [entry["Key"] for entry in listed]:
                s3.put_object(**place, Body=proposal.encode(), IfNoneMatch="*")
        except ClientError as error:
            if _code(error) not in ("PreconditionFailed", "ConditionalRequestConflict"):
                raise
        return s3.get_object(**place)["Body"].read().decode()
    except (BotoCoreError, ClientError) as error:
        raise ImproperlyConfigured(
            f"Cannot use the bucket: {str(error).rstrip('.')}. Check SOCIALSITE_STORAGE_URL."
        ) from None


def _code(error: Exception) -> str:
    return getattr(error, "response", {}).get("Error", {}).get("Code", "")
