import pytest

from courses.catalogue import filtering
from courses.catalogue.models import Course

SECTIONS = [
    "code,term,section_id,type,days,start_time,end_time,instructor",
    "CS 225,Fall 2026,1,Lecture,MW,13:00,13:50,Ada Quill",
    "CS 225,Fall 2026,2,Lab,F,9:00,10:50,",
    "CS 225,Fall 2026,3,Lab,W,15:00,16:50,",
    "CS 233,Fall 2026,4,Lecture,MW,11:00,11:50,Bo Quillon",
    "CS 233,Fall 2026,5,Lab,F,14:00,15:50,",
    "ART 101,Fall 2026,6,Studio,,ARRANGED,,",
    "MATH 225,Spring 2026,7,Lecture,TR,8:00,9:15,Ada Quill",
]


@pytest.fixture
def found(client, load_courses):
    load_courses(
        "courses",
        "code,title,description,credits,attributes",
        "CS 225,Data Structures,Trees and graphs.,4,Reasoning",
        "CS 233,Computer Architecture,From gates to caches. Same as ECE 233.,4,",
        "ECE 233,Computer Architecture,Same as CS 233. See CS 233.,4,",
        "CS 499,Senior Thesis,Research in C++ or art.,1-6,Writing",
        "MATH 225,Graph Theory,Paths and colourings.,3,Reasoning",
        "ART 101,Drawing,Pencils.,3,",
    )
    load_courses("sections", *SECTIONS)

    def codes(**query):
        results = client.get("/api/v1/courses/", query).json()["results"]
        return [course["code"] for course in results]

    return codes


def test_a_code_is_found_in_any_spelling_and_by_its_start(found, client):
    for spelling in ("cs225", "CS 225", "cs-225", " Cs  225 ", "CS 225 Data Structures"):
        assert found(q=spelling) == ["CS 225"]
    assert found(q="cs 2") == ["CS 225", "CS 233"]
    assert found(q="225") == ["CS 225", "MATH 225"]
    assert found(q="ece233")[0] == "ECE 233"
    results = client.get("/api/v1/catalogues/courses/search/?q=cs225").json()["results"]
    assert [card["item"] for card in results] == ["CS 225"]
    assert '<option value="CS 225">' in client.get("/courses/suggest/?field=c&c=cs225").text
    assert "Data Structures" in client.get("/search/?q=cs225").text


def test_words_find_titles_first_and_a_subject_or_a_teacher_narrows_them(found):
    assert found(q="graph") == ["MATH 225", "CS 225"]
    assert found(q="cs graphs") == ["CS 225"]
    assert found(q="art") == ["ART 101", "CS 499"]
    assert found(q="quillon") == ["CS 233"]
    assert found(q="%") == found(q="\0") == []


def test_each_filter_narrows_the_catalogue(found):
    Course.objects.filter(key="CS 225").update(stars=4.5, hours=12)
    Course.objects.filter(key="ART 101").update(stars=3.9, hours=3)
    assert found() == ["ART 101", "CS 225", "CS 233", "CS 499", "MATH 225"]
    assert found(subject="ece") == ["ECE 233"]
    assert found(level=400) == found(credits=2) == ["CS 499"]
    assert found(requirement="Reasoning", q="graph", subject="CS") == ["CS 225"]
    assert found(rating=4) == ["CS 225"]
    assert found(workload=6) == ["ART 101"]
    assert found(q="graph", order="rating") == ["CS 225", "MATH 225"]
    assert found(q="graph", order="rating", days="MW") == ["CS 225"]
    assert found(order="rating")[:3] == ["CS 225", "ART 101", "CS 233"]
    assert found(instructor="quill") == ["CS 225", "MATH 225"]
    assert found(instructor="quill", term="2026-sp") == ["MATH 225"]
    assert found(term="Fall 2026") == ["ART 101", "CS 225", "CS 233"]
    assert found(term="Fall 1900") == found(instructor="nobody") == []


@pytest.mark.parametrize("is_large", [True, False])
def test_days_and_times_must_suit_a_lecture_and_one_of_its_labs(found, is_large, monkeypatch):
    monkeypatch.setattr(filtering, "FEW_MEETINGS", 0 if is_large else 100)
    assert found(days="MW") == ["CS 225"]
    assert found(days=["M", "W", "F"], after="10:00") == ["CS 225", "CS 233"]
    assert found(before="14:00") == ["CS 225"]
    assert found(after="12:00", before="15:00") == []
    assert found(days="TR", term="Spring 2026") == ["MATH 225"]


def test_the_page_keeps_its_filters_in_a_fixed_number_of_queries(
    found, client, django_assert_num_queries
):
    with django_assert_num_queries(9):
        page = client.get("/courses/?q=&subject=CS&level=200&credits=&after=").text
    assert '<option value="200" selected>' in page
    assert "Also ECE 233" in page
    assert "Senior Thesis" not in page


@pytest.mark.parametrize(
    "query", ["credits=nan", "level=1e99", "days=X", "after=25:00", "term=%00"]
)
def test_a_wrong_filter_is_refused(client, db, query):
    assert client.get(f"/api/v1/courses/?{query}").status_code == 400
    assert client.get(f"/courses/?{query}").status_code == 400
