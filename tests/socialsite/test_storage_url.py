import pytest
from django.core.exceptions import ImproperlyConfigured

from socialsite.services import addresses


@pytest.fixture
def bucket(monkeypatch):
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.delenv(name, raising=False)

    def read(url):
        monkeypatch.setenv("SOCIALSITE_STORAGE_URL", url)
        return addresses.bucket()

    return read


def test_url_names_the_keys_the_bucket_the_folder_and_the_server(bucket):
    found = bucket("s3://Key:Se%2Fcret@files/a/b/?endpoint_url=http://127.0.0.1:9000&region=north")

    assert found == {
        "access_key": "Key",
        "secret_key": "Se/cret",
        "security_token": None,
        "bucket_name": "files",
        "location": "a/b",
        "endpoint_url": "http://127.0.0.1:9000",
        "region_name": "north",
    }


@pytest.mark.parametrize(
    "url",
    [
        "files",
        "s3://files",
        "s3://key:hid/den@files",
        "s3://key:hidden@127.0.0.1:9000/files",
        "s3://key:hidden@files?endpoint=http://127.0.0.1",
        "s3://key:hidden@files?endpoint_url=127.0.0.1",
    ],
)
def test_bad_url_is_refused_without_showing_its_secret(bucket, url):
    with pytest.raises(ImproperlyConfigured, match="SOCIALSITE_STORAGE_URL") as refusal:
        bucket(url)

    assert "hid" not in str(refusal.value)
