import pytest
from django.core.management import call_command
from django.db import connection, models
from django.test.utils import CaptureQueriesContext

from recommender.models import Item
from recommender.search import sqlite, upkeep

only_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="about FTS5")


def rows(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall()


def test_imports_edits_and_deletes_show_in_the_next_search(load, titles):
    load("memberships", "user,item", "ann,kites")
    assert titles("kites") == ["kites"]
    load("communities", "item,title,description", "kites,Sky Club,Gliders")
    assert (titles("kites"), titles("gliders")) == ([], ["Sky Club"])
    Item.objects.update(text="Balloons")
    assert (titles("gliders"), titles("balloons")) == ([], ["Sky Club"])
    Item.objects.all().delete()
    assert rows(f"SELECT * FROM {upkeep.dialect().stored(upkeep.INDEXES[0])} AS kept") == []


def test_a_new_size_or_a_save_without_new_words_leaves_the_index_alone(load):
    load("communities", "item,title", "wine,Wine")
    state = "SELECT * FROM search_item_removed"
    if connection.vendor == "postgresql":
        state = "SELECT ctid::text FROM search_item"
    before = rows(state)
    Item.objects.update(size=5)
    Item.objects.get().save()
    assert rows(state) == before


@only_sqlite
def test_an_import_indexes_each_new_item_once(load):
    before = rows("SELECT * FROM search_item_removed")
    load("communities", "item,title,description", "wine,Wine,Red and white")
    assert rows("SELECT * FROM search_item_removed") == before


@only_sqlite
def test_erased_words_are_wiped_from_the_stored_index(transactional_db, load, titles, monkeypatch):
    def stored():
        return b"".join(block for (block,) in rows("SELECT block FROM search_item_data"))

    monkeypatch.setattr(sqlite, "PURGE_AFTER_SECONDS", 0)
    monkeypatch.setattr(sqlite, "PAGES_PER_MERGE", 1)
    load("communities", "item,title", *(f"c{n},Club {n}" for n in range(2000)))
    Item.objects.filter(key="c7").update(text="zanzibar")
    Item.objects.filter(key="c7").update(text="")
    assert b"anzibar" in stored()
    upkeep.purge()
    assert b"anzibar" not in stored()
    assert titles("club 1999") == ["Club 1999"]
    assert rows("SELECT * FROM search_item_removed") == []


def test_the_index_survives_a_migration_that_remakes_its_table(transactional_db, load, titles):
    load("communities", "item,title", "wine,Wine", "chess,Chess")
    narrow, wide = Item._meta.get_field("title"), models.CharField(max_length=300)
    wide.set_attributes_from_name("title")
    upkeep.detach(plan=["a migration"])
    with connection.schema_editor() as editor:
        editor.alter_field(Item, narrow, wide)
        editor.alter_field(Item, wide, narrow)
    Item.objects.filter(key="wine").update(title="Cider")
    call_command("migrate", verbosity=0)
    Item.objects.filter(key="chess").update(title="Draughts")
    assert [titles(text) for text in ("wine", "cider", "drau")] == [[], ["Cider"], ["Draughts"]]


def test_a_flush_empties_the_index_and_keeps_it_working(transactional_db, load, titles):
    load("communities", "item,title", "wine,Wine")
    call_command("flush", interactive=False, verbosity=0)
    load("communities", "item,title", "chess,Chess")
    assert (titles("wine"), titles("chess")) == ([], ["Chess"])
    assert rows("SELECT COUNT(*) FROM search_item") == [(1,)]


def test_a_sound_index_is_not_made_again(db):
    with CaptureQueriesContext(connection) as queries:
        upkeep.install()
    assert [query for query in queries if query["sql"].startswith(("CREATE", "DROP"))] == []
