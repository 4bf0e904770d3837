import pytest

from courses.planning.programs.format import files
from courses.planning.programs.models import Program


@pytest.fixture
def program(db):
    """`program("all: [CS 1]", "check: Ask", kind="minor")` is the campus's, with those parts."""

    def make(*requirements, owner=None, **details):
        details = {"title": f"Program {Program.objects.count()}"} | details
        lines = [f"{word}: {value}" for word, value in details.items()]
        lines += ["requirements:", *(f"  - {{{each}}}" for each in requirements)]
        made = Program(owner=owner and owner.person)
        made.write(files.read_one("\n".join(lines)))
        made.save()
        return made

    return make
