"""Builds in a storage that is not a folder. tests/cluster does the same with a real bucket."""

import os
import shutil

import pytest
from django.core.files.storage import InMemoryStorage

from recommender.builds import copies, published
from recommender.errors import StorageDown


@pytest.fixture(autouse=True)
def remote(settings, tmp_path, monkeypatch):
    memory = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = {**settings.STORAGES, "default": memory}
    settings.COPIES_ROOT = tmp_path / "copies"
    monkeypatch.setattr(copies, "keep_sweeping", lambda: None)


@pytest.fixture
def new_machine(town, settings):
    shutil.rmtree(settings.COPIES_ROOT)
    published._opened.clear()


def folders(settings):
    return {folder.name for folder in settings.COPIES_ROOT.glob("builds/*")}


def test_outage_gives_fallbacks_and_leaves_no_half_copy(new_machine, grid, monkeypatch, settings):
    def cut_off(source, target, length):
        target.write(source.read(10))
        raise StorageDown

    with monkeypatch.context() as outage:
        outage.setattr(copies.shutil, "copyfileobj", cut_off)
        assert grid("wine") != grid("wine", source="computed") == []
    assert not list(settings.COPIES_ROOT.glob("builds/*/*"))

    assert grid("wine", source="computed") == ["cheese", "opera", "linux"]


def test_damaged_copy_is_fetched_again(town, grid, settings):
    published._opened.clear()
    next(settings.COPIES_ROOT.glob("builds/*/*-items.npy")).write_bytes(b"")
    grid("wine")

    assert grid("wine", source="computed") == ["cheese", "opera", "linux"]


def test_copies_go_with_their_build_and_then_by_age_down_to_the_limit(town, rebuild, settings):
    older, newer = (rebuild().parts.get().folder.hex for _ in range(2))
    assert len(folders(settings)) == 3
    copies.sweep()
    assert folders(settings) == {older, newer}

    for age, name in enumerate((older, newer)):
        os.utime(settings.COPIES_ROOT / "builds" / name, (age, age))
    one = sum(file.stat().st_size for file in settings.COPIES_ROOT.glob(f"builds/{newer}/*"))
    settings.COPIES_MB = 1.5 * one / 2**20
    copies.sweep()

    assert folders(settings) == {newer}


def test_upload_during_an_outage_is_told_to_try_again(staff, signed_in, monkeypatch, tmp_path):
    def away(*arguments):
        raise StorageDown

    monkeypatch.setattr(InMemoryStorage, "save", away)
    file = tmp_path / "joins.csv"
    file.write_text("user,item\nann,wine\n")

    client = signed_in(staff)
    client.raise_request_exception = False

    with file.open() as stream:
        answer = client.post("/api/v1/imports/", {"kind": "memberships", "file": stream})

    assert (answer.status_code, answer["Retry-After"]) == (503, "30")
    assert "Try again" in answer.json()["errors"][0]["detail"]
