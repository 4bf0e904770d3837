import io
import json
import re
from pathlib import Path

import pytest
from django.core.management import call_command

from courses.planning.programs.actions import writing
from courses.planning.programs.format import files
from courses.planning.programs.models import Program
from recommender.errors import Refused

MANUAL = (Path(__file__).parents[4] / "docs/reference/programs.md").read_text()
EXAMPLE = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[0]


def counts(summary):
    tally = summary.tallies["programs"]
    return tally.created, tally.updated, tally.unchanged


def test_the_manuals_example_imports_and_so_does_its_export(load_courses, make_course):
    make_course("CS 125")
    assert counts(load_courses("programs", EXAMPLE, dry_run=True)) == (2, 0, 0)
    assert not Program.objects.exists()
    first = load_courses("programs", EXAMPLE)
    assert counts(first) == (2, 0, 0)
    assert "CS 173" in first.notes[0]
    assert "CS 125" not in first.notes[0]
    assert counts(load_courses("programs", EXAMPLE)) == (0, 0, 2)
    call_command("export", "programs", stdout=(exported := io.StringIO()))
    assert counts(load_courses("programs", exported.getvalue())) == (0, 0, 2)


def test_an_import_undoes_no_edit_or_removal_until_staff_allow_it(load_courses, staff):
    load_courses("programs", EXAMPLE)
    major, minor = Program.objects.order_by("key")
    writing.set_details(staff, major.pk, {"title": "Computing"})
    writing.remove(staff, minor.pk)
    assert sum(load_courses("programs", EXAMPLE).left_out.values()) == 2
    assert [each.title for each in Program.objects.official()] == ["Computing"]
    writing.release(staff, major.pk)
    assert counts(load_courses("programs", EXAMPLE)) == (0, 1, 0)


def test_codes_that_yaml_would_take_for_something_else_stay_text():
    text = "key: 010\ntitle: no\nrequirements:\n- all: [010, 6.10, NO, 1e3, 12:30, 2019-01-01]"
    read = files.read_one(text)
    assert (read.key, read.title) == ("010", "no")
    assert read.requirements[0].all == ["010", "6.10", "NO", "1e3", "12:30", "2019-01-01"]
    assert files.read_one(files.write_one(read)) == read


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("All of: 'CS 1, CS 2'", "all: [CS 1, CS 2]"),
        ("all: [[CS 1, CS 2]]", "all: [CS 1 or CS 2]"),
        ("one_of: [CS 1, CS 2]", "choose: 1, from: [CS 1, CS 2]"),
        ("one_of: [{all: [CS 1]}]", "choose: 1, requirements: [{all: [CS 1]}]"),
        ("credits: 3, from: CS 4xx", "credits: 3, from: {subject: CS, level: 400}"),
        ("credits: 3, subject: CS, min_level: 300", "credits: 3, from: {subject: CS, level: 300+}"),
    ],
)
def test_short_forms_mean_the_long_ones(short, long):
    first, second = (files.read_one(f"title: T\nrequirements: [{{{x}}}]") for x in (short, long))
    assert first == second


def test_json_with_tabs_and_escapes_is_read():
    given = {"title": "Art 🎨", "requirements": [{"all": [101], "overlap": True, "note": None}]}
    read = files.read_one(json.dumps(given, indent="\t"))
    assert (read.title, read.requirements[0].all) == ("Art 🎨", ["101"])


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("credits: lots\n    from: [A]", r'Line 5: "T", requirement "Core": credits "lots"'),
        ("credits: .nan\n    from: [A]", "Line 5"),
        ("chose: 2\n    from: [A]", 'Line 5.*"Core".*did you mean "choose"'),
        ("choose: 3\n    from: [A, B]", "Line 4.*asks for 3 but lists only 2"),
        ("credits: 3", 'Line 4.*"Core".*which courses'),
        ("credits: 3\n    from:\n      level: high", "Line 7.*300-400"),
        ("requirements:\n    - name: Inner\n      all: [A]\n      min_grade: Q", 'Line 8.*"Inner"'),
        ("all: [A]\n    all: [B]", "Line 6.*twice"),
        ("all: [A", "Line 5.*not valid YAML"),
        ('all: ["\\0"]', "Line 5.*plain text"),
        ("all: &a [*a]", "Line 5.*anchor"),
        ("all: " + "[" * 5000, "Line 5.*nested"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_line_and_requirement(lines, said):
    with pytest.raises(Refused, match=said):
        files.read(f"title: T\nrequirements:\n  - all: [Z]\n  - name: Core\n    {lines}")


def test_an_alias_bomb_is_refused():
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12))
    with pytest.raises(Refused, match="aliases"):
        files.read("\n".join(["a0: &a0 [x]", *levels]))
