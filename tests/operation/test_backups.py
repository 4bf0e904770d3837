import json
import stat
from zipfile import ZipFile

import pytest

from socialsite.demo.folder import RECORD

pytestmark = pytest.mark.system

EXPORTS = """
import io, json
from recommender.importing.actions import write_export
from recommender.importing.kinds import kinds_of
from recommender.models import Catalogue, domain_of
found = {}
for key in Catalogue.objects.values_list("key", flat=True):
    for kind in kinds_of(domain_of(key)):
        write_export(key, kind, text := io.StringIO())
        found[f"{key} {kind}"] = text.getvalue()
print(json.dumps(found))
"""
GENERATE = "from socialsite.demo.steps import generate; generate(print)"
# The tables as version 0.1.0 had them.
GO_BACK = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from recommender.search import upkeep
upkeep.detach(plan=True)
newer = [("developers", None), ("promotions", None), ("socialsite", None)]
changed = [(app, "0001_initial") for app in ("communities", "recommender", "site")]
MigrationExecutor(connection).migrate(newer + changed)
"""
NEW_KINDS = ("tags", "clicks", "posts")


def shell(site, code):
    return site.run("shell", "--no-imports", "-c", code)


def exports(site):
    return json.loads(shell(site, EXPORTS))


@pytest.fixture(scope="module")
def original(new_site):
    """The demo has rows in nearly every table."""
    site = new_site("sqlite")
    site.run("migrate")
    (site.data / RECORD).touch()
    shell(site, GENERATE)
    site.backup = site.folder / "site.zip"
    site.run("backup", site.backup)
    site.exports = exports(site)
    assert site.exports["communities memberships"].count("\n") > 30_000
    return site


def test_a_site_moves_to_postgresql_and_back_with_the_same_exports(original, new_site):
    moved, back = new_site("postgresql"), new_site("sqlite")
    moved.run("migrate")
    moved.run("restore", original.backup)
    assert exports(moved) == original.exports
    assert moved.run("related", "python-users") == original.run("related", "python-users")
    assert (moved.data / "secret-key").read_text() == (original.data / "secret-key").read_text()

    moved.run("backup", moved.folder / "again.zip")
    back.run("restore", moved.folder / "again.zip")
    assert exports(back) == original.exports

    moved.import_memberships([("newcomer", "zither-players")])
    found = moved.start().get("/api/v1/catalogues/communities/search/?q=python")
    assert "python-users" in found.text


def test_a_database_of_the_last_release_migrates_and_its_backup_restores(original, new_site):
    old, restored = new_site("sqlite"), new_site("sqlite")
    old.run("restore", original.backup)
    shell(old, GO_BACK)
    old.run("backup", old.folder / "old.zip")
    old.run("migrate")
    restored.run("restore", old.folder / "old.zip")

    migrated = exports(old)
    assert exports(restored) == migrated
    for name, rows in original.exports.items():
        if not (name.endswith(NEW_KINDS) or name == "bookshop items"):
            assert migrated[name] == rows, name


def test_nothing_is_overwritten_and_a_damaged_backup_is_refused(original, new_site):
    assert stat.S_IMODE(original.backup.stat().st_mode) == 0o600
    assert "exists already" in original.refusal("backup", original.backup)
    assert "has data" in original.refusal("restore", original.backup)

    site, whole = new_site("sqlite"), original.backup.read_bytes()
    damaged, later = site.folder / "damaged.zip", site.folder / "later.zip"
    damaged.write_bytes(whole[:100_000] + bytes(100) + whole[100_100:])
    assert "not a whole backup" in site.refusal("restore", damaged)
    with ZipFile(later, "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": 2, "version": "9.0"}))
        archive.writestr("secret-key", "key")
    assert "Upgrade first" in site.refusal("restore", later)
    assert site.rows("SELECT name FROM sqlite_master") == []
