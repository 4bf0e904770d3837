"""Every kind of file gives the same export, however a spreadsheet saved it."""

import csv
import io
import re
from datetime import date

import openpyxl
import pytest
from django.db import transaction

from recommender.importing.actions import import_file, write_export
from recommender.importing.kinds import kinds_of
from recommender.importing.tables import BadFile
from recommender.management.base import catalogue_for
from recommender.models import domain_of

# Each row's cells are split at bars. Every value is as an export writes it.
TABLES = {
    "communities": "item|title|language|visibility\n007|Café, Bar|fr|private",
    "memberships": "user|item|time|activity|hidden\n007|wine|2024-01-31|2.5|true",
    "people": "user|name|email|country|major\n007|Ray, Zoë|zoe@example.org|DE|Art",
    "friends": "user|friend\n007|zoë",
    "items": 'item|title|attributes\n007|Café|{"price": 12.5, "sale": true}',
    "interactions": "user|item|kind|value|time\n007|café|view|1234.5|2024-01-31",
    "ratings": "user|item|value|time\n007|café|4.5|2024-01-31",
    "links": "source|target\n007|café",
    "answers": "seed|item|reviewer\n007|café|Ray, Zoë",
    "tags": "user|item|tag|time\n007|wine|rosé|2024-01-31",
    "clicks": "query|item|clicks\nrosé|007|3270",
    "posts": "user|item|text|time\n007|wine|Très bien, merci|2024-01-31",
    "courses": "code|title|credits|prerequisites|term\nART 2|Café|1.5|ART 1 or BIO 1|Fall 2024",
    "equivalents": "code|equivalent\nART 1|BIO 1",
    "terms": "term|start_date|end_date|holidays\nFall 2024|2024-08-26|2024-12-11|2024-09-02",
    "sections": "code|term|section_id|seats|days|start_time|end_time|start_date|end_date\n"
    "ART 1|Fall 2024|40507|1200|MWF|13:00|13:50|2024-08-26|2024-12-11",
    "grades": "code|term|A+|A|A-|section_id|instructor\nART 1|Fall 2024|3|1200|7|40507|Ray, Zoë",
    "evaluations": "code|term|question|mean|responses\nART 1|Fall 2024|Clarity|4.25|1200",
    "transcripts": "user|code|term|grade|grade_points\n007|ART 1|Fall 2024|B+|3.33",
}
DAY, NUMBER = re.compile(r"\d{4}-\d\d-\d\d"), re.compile(r"[1-9]\d*(\.\d+)?")


def as_text(rows, encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def respelled(rows, day, number):
    def cell(text):
        if DAY.fullmatch(text):
            return day(date.fromisoformat(text))
        if NUMBER.fullmatch(text):
            return number(float(text) if "." in text else int(text))
        return text.upper() if text in ("true", "private", "fr", "Fall 2024") else text

    return [list(map(cell, row)) for row in rows]


def in_europe(rows):
    rows = respelled(rows, "{:%d.%m.%Y}".format, lambda n: f"{n:,}".translate({44: 160, 46: 44}))
    return as_text([["Bericht 2024"], [], *rows, [""] * 3], "cp1252", delimiter=";")


def in_america(rows):
    header, *body = respelled(rows, lambda d: f"{d.month}/{d.day}/{d:%y}", "{:,}".format)
    header = [f" {name.replace('_', ' ').title()} " for name in header]
    return as_text([header, [], *body], "utf-8-sig", quoting=csv.QUOTE_ALL)


def as_unicode_text(rows):
    header, *body = respelled(rows, "{:%d-%b-%Y}".format, str)
    rows = [[*map(str.upper, header)], *body]
    return as_text([[*row[::-1], ""] for row in rows], "utf-16", delimiter="\t")


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in [["Report"], [], *respelled(rows, lambda day: day, lambda number: number)]:
        book.active.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def home(kind):
    return "shop" if kind in ("items", "interactions") else catalogue_for(kind, None)


def exported(kind, data):
    with transaction.atomic():
        import_file(home(kind), kind, data)
        write_export(home(kind), kind, text := io.StringIO())
        transaction.set_rollback(True)
    return text.getvalue()


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_imports_the_same_however_it_was_saved(db, kind):
    header, row = rows = [line.split("|") for line in TABLES[kind].split("\n")]
    import_file("communities", "communities", "item\n007\ncafé".encode())
    clean = exported(kind, as_text(rows))

    first, *_others = csv.DictReader(io.StringIO(clean))
    assert [first[name].removesuffix("T00:00:00Z") for name in header] == row
    for saved in (in_europe, in_america, as_unicode_text, as_workbook):
        assert exported(kind, saved(rows)) == clean, saved.__name__


def test_no_kind_is_left_out(db):
    domains = (domain_of(key, may_be_new=True) for key in ("communities", "courses", "shop"))
    assert {name for domain in domains for name in kinds_of(domain)} == {*TABLES, "programs"}


PROGRAM = "title: Café Studies\nrequirements:\n  - name: Core\n    all: [ART 1, ART 2]\n"
WORKFLOW = "name: mine\ntitle: Café picks\nsteps:\n  list: {model: popular}\n"
WAYS = {
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "Markdown": lambda text: f"```yaml\n{text}```\n".encode("utf-8-sig"),
    "a web page": lambda text: text.replace("  ", "\xa0 ").replace(": ", ":\xa0").encode(),
}


@pytest.mark.parametrize("way", WAYS)
def test_yaml_reads_the_same_however_it_was_saved(command, tmp_path, way):
    assert exported("programs", WAYS[way](PROGRAM)) == exported("programs", PROGRAM.encode())

    import_file("shop", "items", b"item\nlamp")
    (file := tmp_path / "mine.yaml").write_bytes(WAYS[way](WORKFLOW))
    command("workflow", "add", str(file), "--catalogue", "shop")
    assert ["mine", "shop", "Café picks"] in command("workflow", "list")


def test_a_row_of_totals_is_refused_but_a_person_called_total_is_not(load):
    rows = ["user,item,value", "ann,5,2", "bo,6,1.5"]
    with pytest.raises(BadFile, match="Line 4: the row adds up the others"):
        load("ratings", *rows, "Total,11,3.5")
    assert load("ratings", *rows, "Total,5,4").tallies["ratings"].created == 3


def test_keys_that_a_spreadsheet_dressed_up_are_kept_and_pointed_out(load):
    (note,) = load("friends", "user,friend", "ann,12.0", "2.0,7.0").notes
    assert note.startswith('Column "friend" holds keys such as "12.0"')
