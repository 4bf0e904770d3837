import pytest

COLUMNS = "code,section_id,section,type,part_of_term,days,start_time,end_time,status"


class Student:
    """A member's schedule, through the API."""

    def __init__(self, client):
        self.client = client

    def call(self, method, path="", status=200, **body):
        url = f"/api/v1/me/schedule/{path}"
        options = {} if method == "get" else {"content_type": "application/json"}
        response = getattr(self.client, method)(url, body, **options)
        assert response.status_code == status, response.text
        return response.json()

    def shop(self, *codes):
        return [self.call("post", "courses/", code=code) for code in codes][-1]

    def choose(self, code, *labels, lock=False, status=200):
        (course,) = (each for each in self.call("get")["courses"] if each["code"] == code)
        ids = [
            each["id"] for label in labels for each in course["options"] if each["section"] == label
        ]
        locked = ids if lock else []
        return self.call("patch", f"courses/{code}/", status, sections=ids, locked=locked)

    def chosen(self):
        return {
            each["code"]: [o["section"] for o in each["options"] if o["id"] in each["sections"]]
            for each in self.call("get")["courses"]
        }

    def weeks(self, **wishes):
        found = self.call("get", "alternatives/", **wishes)["alternatives"]
        return [sorted(each["section"]["section"] for each in week["classes"]) for week in found]


@pytest.fixture
def timetable(load_courses):
    """Imports rows of COLUMNS, of which the status is optional, for Fall 2024."""

    def load(*rows):
        padded = (row + "," * (COLUMNS.count(",") - row.count(",")) for row in rows)
        load_courses("sections", COLUMNS, *padded, term="Fall 2024")

    return load


@pytest.fixture
def student(signed_in, member):
    return Student(signed_in(member))
