import pytest

from courses.planning.plans.actions import plans
from courses.planning.programs.actions import declaring, writing
from courses.planning.programs.format import files

CATALOGUE = (
    "code,title,credits,description",
    "ART 101,Drawing,3,Lines.",
    "ART 201,Painting,3,Colour. Prerequisite: ART 101.",
    "ART 301,Murals,3,Walls. Prerequisite: ART 201 and consent of instructor.",
    "ART 199,Open Studio,1-4,Anything. May be repeated to a maximum of 6 hours.",
    "BIO 101,Cells,4,Small things.",
    "BIO 201,Organs,4,Larger things. Prerequisite: BIO 101.",
)


@pytest.fixture
def catalogue(load_courses):
    load_courses("courses", *CATALOGUE, term="Fall 2024")


@pytest.fixture
def make_program(staff):
    def make(title, *codes):
        definition = files.checked({"title": title, "requirements": [{"all": list(codes)}]})
        return writing.create(staff, definition, official=True)

    return make


@pytest.fixture
def plan(catalogue, member, make_program):
    """Empty, of `member`, who follows Art."""
    declaring.declare(member, make_program("Art", "ART 101", "ART 201", "ART 301").pk)
    return plans.start(member)
