import io

import pytest

from courses.catalogue.identity import wording
from courses.catalogue.models import Course, Edition, Listing
from recommender.importing.actions import export, import_file, write_export
from recommender.importing.tables import BadFile
from recommender.importing.writer import Tally

CATALOGUE = (
    "Year,Term,Subject,Number,Name,Description,Credit Hours,Degree Attributes,When Offered",
    "2019,Fall,GEO,101,Rocks &amp; Rivers,How valleys form.,3 OR 4 hours.,"
    '"Science - Earth, and Field Work course.",Fall and spring terms',
    "2019,Fall,GEO,201,Maps,Drawing them. Prerequisite: GEO 101.,1-9,,",
    "2019,Fall,ART,201,Maps,Same as GEO 201. See GEO 201.,1-9,,",
)


def test_a_registrars_entry_becomes_a_course(load_courses):
    summary = load_courses("courses", *CATALOGUE)
    rocks, maps = Course.objects.find("geo101"), Course.objects.find("art-201")
    assert next(iter(summary.tallies.items())) == ("courses", Tally(created=3))
    assert (rocks.title, rocks.least_credits, rocks.most_credits) == ("Rocks & Rivers", 3, 4)
    assert [each.name for each in rocks.attributes.all()] == ["Field Work", "Science - Earth"]
    assert (rocks.seasons, rocks.as_of) == (["spring", "fall"], "Fall 2019")
    assert (maps.key, maps.prerequisites) == ("GEO 201", "GEO 101")
    assert sorted(maps.category_names()) == ["ART", "GEO"]
    assert [mention.key for mention in maps.mentions.all()] == ["GEO101"]


def test_a_dry_run_foretells_the_import_and_a_second_one_changes_nothing(load_courses):
    dry = load_courses("courses", *CATALOGUE, dry_run=True)
    assert not Course.objects.exists()
    first = load_courses("courses", *CATALOGUE)
    assert (dry.tallies["courses"], dry.notes) == (first.tallies["courses"], first.notes)
    assert "ART 201" in first.notes[1]

    revision = Course.objects.first().catalogue.revision
    again = load_courses("courses", *CATALOGUE)
    assert again.tallies["courses"] == Tally(unchanged=3)
    assert again.notes == ["1 of 1 prerequisite texts were fully understood."]
    assert Course.objects.first().catalogue.revision == revision


@pytest.mark.parametrize("kind", ["courses", "items", "equivalents"])
def test_an_export_imports_back_unchanged(load_courses, kind):
    load_courses("courses", *CATALOGUE)
    load_courses("courses", "code,title", "session 7b,Undated", "Odd/Key,")
    load_courses("equivalents", "Course,Equivalent", "geo101,ENV-101")
    before = list(export("courses", kind)[1])
    write_export("courses", kind, file := io.StringIO())
    summary = import_file("courses", kind, file.getvalue().encode())
    assert summary.tallies[kind] == Tally(unchanged=len(before))
    assert list(export("courses", kind)[1]) == before


def test_a_corrected_file_updates_and_a_blank_keeps_what_was_there(load_courses):
    load_courses("courses", *CATALOGUE)
    summary = load_courses("courses", "code,title,credits", "GEO 101,Valleys,", term="Fall 2019")
    rocks = Course.objects.find("GEO 101")
    assert (summary.tallies["courses"], rocks.title, rocks.most_credits) == (
        Tally(updated=1), "Valleys", 4,
    )  # fmt: skip


def test_a_full_title_is_preferred_to_a_short_one(load_courses):
    load_courses("courses", "code,course_name,full_name", "GEO 101,RCKS/RVRS,Rocks and Rivers")
    assert Course.objects.get().title == "Rocks and Rivers"


def test_a_grade_files_title_names_only_what_nothing_else_does(load_courses):
    load_courses("courses", *CATALOGUE)
    for term in ("Fall 2019", "Fall 2025"):
        load_courses("grades", "code,title,A", "GEO 101,Rcks,12", "GEO 300,Dunes,12", term=term)
    assert Course.objects.find("GEO 101").title == "Rocks & Rivers"
    assert Course.objects.find("GEO 300").title == "Dunes"


@pytest.mark.parametrize("kind", ["sections", "courses"])
def test_sections_that_disagree_give_the_commonest_title(load_courses, kind):
    rows = ["GEO 490,1,Glaciers,3", "GEO 490,2,Topics,3", "GEO 490,3,Topics,3"]
    load_courses(kind, "code,section_id,title,credits", *rows, term="Fall 2019")
    assert Course.objects.get().title == "Topics"


def test_a_catalogue_that_contradicts_itself_is_refused(load_courses):
    with pytest.raises(BadFile, match="another value"):
        load_courses("courses", "code,title", "GEO 101,Rocks", "geo101,Rivers")


def test_an_opaque_code_gets_its_spelling_from_the_catalogue(load_courses, make_course):
    first_seen = make_course("geo101")
    load_courses("courses", *CATALOGUE)
    rocks = Course.objects.get(pk=first_seen.pk)
    assert (rocks.key, rocks.slug, rocks.subject, rocks.level) == ("GEO 101", "GEO-101", "GEO", 100)
    assert Listing.objects.get(course=rocks).code == "GEO 101"


def test_an_interrupted_import_is_finished_by_the_next(load_courses, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("courses.catalogue.importing.editions.regroup", lambda *arguments: None)
        load_courses("courses", *CATALOGUE)
    assert (Edition.objects.count(), Course.objects.count()) == (3, 3)
    load_courses("courses", *CATALOGUE)
    assert sorted(Course.objects.values_list("title", flat=True)) == ["Maps", "Rocks & Rivers"]


def test_a_list_in_one_cell_is_not_taken_for_a_code(load_courses):
    with pytest.raises(BadFile, match="a row of its own"):
        load_courses("equivalents", "code,equivalent", 'GEO 101,"ENV 101, ART 101"')


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.5 TO 4 hours.", (0.5, 4)),
        ("3,5", (3.5, 3.5)),
        ("3,4", (3, 4)),
        ("1,3,5", (1, 5)),
        ("4 (3-2)", (4, 4)),
        ("variable", (None, None)),
        ("9" * 150, (None, None)),
    ],
)
def test_credits_are_read_as_registrars_write_them(text, expected):
    assert wording.credits_in(text) == expected


def test_a_season_that_is_ruled_out_is_not_offered():
    assert wording.seasons_in("Autumn, but not summer. Some winters.") == ["winter", "fall"]


def test_an_academic_years_winter_is_newer_than_its_autumn(load_courses):
    rows = "GEO 101,Rivers,Winter 2023/24", "GEO 101,Rocks,2023-2024 Autumn"
    load_courses("courses", "code,title,term", *rows)
    assert [row[-1] for row in export("courses", "courses")[1]] == ["Fall 2023", "Winter 2024"]
    assert Course.objects.get().title == "Rivers"


def test_a_subject_in_words_does_not_replace_the_code_beside_it(load_courses):
    load_courses("courses", "code,subject,number", "GEO 101,Physical Geography,101", "4711,ART,5")
    assert sorted(Course.objects.values_list("key", flat=True)) == ["ART 5", "GEO 101"]
    with pytest.raises(BadFile, match="--column subject=HEADER"):
        load_courses("courses", "school,number", "GEO,101")


def test_a_code_that_a_transcript_named_first_gains_its_subject_from_any_file(load_courses):
    load_courses("transcripts", "user,code", "s1,geo101")
    load_courses("grades", "code,A,B", "GEO 101,6,6", term="Fall 2024")
    course = Course.objects.get()
    assert (course.key, course.slug, course.title) == ("GEO 101", "GEO-101", "GEO 101")
    assert course.category_names() == ["GEO"]


def test_a_hyphen_in_a_subject_hides_no_prerequisite(load_courses):
    load_courses("courses", "code,title,prerequisites", "GEO-UA 1,A,", "GEO-UA 20,B,GEO-UA 1")
    assert Course.objects.find("GEO-UA 20").prerequisites == "GEO UA 1"
