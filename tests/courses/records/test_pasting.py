import io
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.catalogue.codes import key_of
from courses.catalogue.marks import POINTS
from courses.catalogue.models import Course, Term
from courses.records.actions import attempts
from courses.records.entries import Entry
from courses.records.pasting import lines
from courses.records.pasting.results import Facts
from courses.records.pasting.review import review
from recommender.errors import Refused

CATALOGUE = {
    "CS 101": Facts("Programming in C", 3, 3),
    "MATH 221": Facts("Calculus I", 4, 4),
    "PHYS 212": Facts("Physics 2", 4, 4),
    "MUS 199": Facts("A Cappella Workshop", 1, 5),
    "COMP SCI 300": Facts("Programming II", 3, 3),
    "FA 20": Facts("Drawing", 2, 2),
}
KNOWN = {key_of(code): facts for code, facts in CATALOGUE.items()}
LAYOUTS = [
    "{term}\n{code}  {title}  {credits:.2f}  {grade}  {quality:.2f}",
    "Term: {term} - Main\n{code} UG {title} {grade} {credits:.3f} {quality:.2f} I",
    "{term}\nCourse Description Attempted Earned Grade Points\n"
    "{code} {title} {credits:.3f} {credits:.3f} {grade} {quality:.3f}\nTerm GPA 3.50 Totals 12.0",
    "{term} Semester\n{code} - {title}\t{grade}\t{points}\t{credits}\t{quality:.2f}",
    "{term}\n{code}\nUG\n{title}\n{grade}\n{credits:.3f}\n{quality:.2f}",
    "{term} {code} {credits:.1f} {grade} {title}",
    "{code}, {title}, {term}, {grade}, {credits}",
]


def entries(text):
    return [each.entry for each in lines.read(text, KNOWN) if each.entry]


@settings(deadline=None, derandomize=True, max_examples=200)
@given(st.sampled_from(LAYOUTS), st.data())
def test_any_record_in_any_layout_is_read_back(layout, data):
    wanted, text = [], ["Unofficial Transcript", "Admitted: Fall 1999", "Page 1 of 2"]
    for code in data.draw(st.lists(st.sampled_from(sorted(CATALOGUE)), min_size=1, max_size=4)):
        title, least, most = CATALOGUE[code]
        term = data.draw(st.sampled_from(["Fall 2021", "Spring 2022", "Winter 2023"]))
        grade = data.draw(st.sampled_from([*POINTS, "P", "S", "W", "AU"]))
        credits, points = data.draw(st.integers(least, most)), POINTS.get(grade, 0)
        title = data.draw(st.sampled_from([title, title.upper()]))
        facts = {"term": term, "grade": grade, "credits": credits, "points": points}
        text.append(layout.format(code=code, title=title, quality=credits * points, **facts))
        wanted.append(Entry(code, term, grade, credits))
    assert entries("\n".join(text)) == wanted


PIECES = st.sampled_from([*CATALOGUE, "Fall 2021", "FA21", "A-", "3.0", "\n", "\t", " ", ",", "TR"])


@settings(deadline=None, derandomize=True, max_examples=200)
@given(st.lists(PIECES | st.text(max_size=5), max_size=25).map("".join))
def test_no_text_breaks_the_reader_or_yields_an_impossible_entry(text):
    for entry in entries(text):
        assert entry.code
        assert entry.credits is None or 0 < entry.credits <= 30


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("CS 101 Programming in C 3.00", [Entry("CS 101", "", "", 3)]),
        ("MATH 221 Calculus I", [Entry("MATH 221")]),
        ("MATH 221 Calculus I 4.00 I", [Entry("MATH 221", "", "I", 4)]),
        ("PHYS 212 Physics 2 B+", [Entry("PHYS 212", "", "B+")]),
        ("MUS 199 Studio 2 A 3.00", [Entry("MUS 199", "", "A", 3)]),
        ("cs101 a-", [Entry("cs101", "", "A-")]),
        ("CS 101, MATH-221", [Entry("CS 101"), Entry("MATH-221")]),
        ("SP22 CS 101 3,00 B−", [Entry("CS 101", "Spring 2022", "B-", 3)]),
        ("2021-2022 Spring\nCS 101 3 cr", [Entry("CS 101", "Spring 2022", "", 3)]),
        ("CS 101 3.0 A (repeat of MUS 199)", [Entry("CS 101", "", "A", 3)]),
        ("CS 101 Programming\nin C 3.00 B", [Entry("CS 101", "", "B", 3)]),
        ("CS 101\nMy plans for a good day", [Entry("CS 101")]),
        (
            "Fall 2021    Spring 2022\nCS 101 3.0 A    MATH 221 4.0 B\nFA 20 2.0 C",
            [
                Entry("CS 101", "Fall 2021", "A", 3),
                Entry("MATH 221", "Spring 2022", "B", 4),
                Entry("FA 20", "", "C", 2),
            ],
        ),
        (
            "TRANSFER CREDIT\nFall 2019: A College\nCS 101 3.0 A\n"
            "INSTITUTION CREDIT\nFall 2021\nFA 20 2.0 B\nMATH 221 4.0 AP",
            [
                Entry("CS 101", "Fall 2019", "A", 3, "transfer"),
                Entry("FA 20", "Fall 2021", "B", 2),
                Entry("MATH 221", "Fall 2021", "", 4, "placement"),
            ],
        ),
    ],
)
def test_awkward_lines_are_read_as_a_person_would(text, wanted):
    assert entries(text) == wanted


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        b"Grade;Semester;Subject;Number;Units\nb+;FA21;CS;101;2,5",
        "Fall 2021\r\nCS 101 2.5 B+".encode("utf-16"),
        workbook(["Course", "Term", "Credits", "Grade"], ["cs101", "Fall 2021", 2.5, "B+"]),
        workbook(["Fall 2021"], ["CS", 101, "Computing", 2.5, "B+"]),
    ],
    ids=["csv", "utf-16", "table", "headings"],
)
def test_files_are_read_as_tables_or_as_lines(data, make_course, ann):
    make_course("CS 101")
    (found,) = review(ann.person_id, data).understood
    assert found.entry == Entry("CS 101", "Fall 2021", "B+", 2.5)


def test_the_review_answers_for_every_line_and_writes_nothing(make_course, ann):
    for code in ("CS 101", "CS 102", "CS 103"):
        make_course(code)
    attempts.add_all(ann, [Entry("CS 101", "Fall 2021", "C"), Entry("CS 102", "Fall 2021")])
    text = (
        "Transfer credit\nART 1-- Pottery 2.0 TR\nART 1-- Pottery 1.0 TR\nFall 2021\n"
        "CS 101 A\nCS 102 B\nZZ 999 Unknown 3.0 A\nSpring 2022\nCS 103 B\nFall 2099\nCS 103 A"
    )
    found = review(ann.person_id, text.encode())
    effects = [(each.number, each.effect) for each in found.understood]
    assert effects == [(2, "new"), (5, "known"), (6, "graded"), (9, "new")]
    assert found.understood[0].entry == Entry("", "", "", 3, "transfer", "ART 1-- Pottery")
    assert [each.number for each in found.unread] == [7, 11]
    assert [each.number for each in found.skipped] == [1, 4, 8, 10]
    assert (Course.objects.count(), Term.objects.count()) == (3, 1)


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"%PDF-1.7 ...", "copy all of its text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\x81", "not text"),
        (b"PK\x03\x04broken", "not text"),
        (b"x\n" * 3001, "in parts"),
        (b"ZZ 101 3.0 A\n" * 301, "in parts"),
    ],
    ids=["pdf", "picture", "archive", "lines", "courses"],
)
def test_what_cannot_be_read_is_refused_with_advice(data, advice, ann):
    with pytest.raises(Refused, match=advice):
        review(ann.person_id, data)


CELLS = st.sampled_from(
    [*CATALOGUE, "Fall 2021", "2021", "A-", "TR", "3", "nan", "1e999", "-4", ""]
)
HEADERS = st.permutations(
    ["code", "subject", "number", "term", "year", "grade", "credits", "title"]
)


def test_no_table_breaks_the_review_or_yields_impossible_credits(member, make_course):
    make_course("CS 101")
    row = st.lists(CELLS | st.text(max_size=3), min_size=5, max_size=5)

    @settings(deadline=None, derandomize=True, max_examples=60)
    @given(HEADERS, st.lists(row, max_size=3), st.sampled_from(",;\t"))
    def check(header, rows, separator):
        text = "\n".join(map(separator.join, [header[:5], *rows]))
        with suppress(Refused):
            found = review(member.person_id, text.encode())
            numbers = {each.number for each in (*found.understood, *found.unread)}
            assert numbers.isdisjoint(each.number for each in found.skipped)
            assert all(0 <= (each.entry.credits or 0) <= 1000 for each in found.understood)

    check()
