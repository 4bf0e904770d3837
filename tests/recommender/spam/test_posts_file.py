import io

import pytest

from commons.moderation.actions import suspending
from communities.discussions.actions import moderating, writing
from communities.domain import DOMAIN
from communities.models import Post, Topic
from recommender.importing.actions import import_file, write_export
from recommender.models import ANONYMOUS, Person, Viewer
from recommender.spam.verdicts import decide

HEADER = "user,item,text,time,spam"
ROWS = (
    "ann,wine,A fine year,2024-01-01T10:00:00Z,0",
    "bob,wine,Which glass?,,",
    "eve,wine,Buy pills,2024-01-02T10:00:00Z,1",
    "eve,wine,Hello all,2024-01-03T10:00:00Z,0",
    "max,wine,First,,0",
    "max,wine,Second,,0",
    "max,wine,Visit my shop,,1",
)


def suspended():
    return set(Person.objects.filter(suspended=True).values_list("key", flat=True))


def shown():
    return set(Post.objects.visible_to(ANONYMOUS).values_list("text", flat=True))


def exported(catalogue="communities"):
    write_export(catalogue, "posts", text := io.StringIO())
    return text.getvalue().splitlines()


def test_labels_hide_posts_and_mark_those_who_mostly_spam_but_never_staff(load, staff):
    rows = (HEADER, *ROWS, f"{staff.person.key},wine,Our sponsor,,1")
    assert "would be marked as spammers: 1." in load("posts", *rows, dry_run=True).notes[0]
    assert not Post.objects.exists()
    assert "suspended: 1." in load("posts", *rows).notes[0]
    assert suspended() == {"eve"}
    assert shown() == {"A fine year", "Which glass?", "First", "Second"}
    assert set(Topic.objects.visible_to(ANONYMOUS).values_list("title", flat=True)) == shown()


@pytest.mark.parametrize("catalogue", ["communities", "courses", "shop"])
def test_an_export_is_the_file_and_importing_it_again_changes_nothing(db, catalogue, command):
    data = "\n".join([HEADER, *ROWS]).encode()
    import_file(catalogue, "posts", data)
    again = import_file(catalogue, "posts", data)
    assert (again.tallies["posts"].unchanged, again.notes) == (7, [])
    assert exported(catalogue) == [HEADER, *ROWS]
    header, *scores = command("score_spam", "--catalogue", catalogue)
    assert header == ["user", "score"]
    assert sorted(user for user, _score in scores) == ["ann", "bob", "eve", "max"]


def test_a_corrected_label_lets_its_author_back(load):
    load("posts", HEADER, *ROWS)
    load("posts", HEADER, "eve,wine,Buy pills,2024-01-02T10:00:00Z,0")
    assert not suspended()
    assert "Buy pills" in shown()


@pytest.mark.parametrize("how", ["undone", "cleared", "lifted"])
def test_no_import_marks_again_someone_whom_staff_let_back(load, staff, how):
    load("posts", HEADER, *ROWS)
    eve = Person.objects.get(key="eve").pk
    if how == "lifted":
        suspending.lift(staff, eve)
    else:
        decide(Viewer.of(staff), DOMAIN, [eve], False if how == "cleared" else None)
    assert "decided on the site: 1." in load("posts", HEADER, *ROWS).notes[0]
    assert not suspended()
    assert "Buy pills" in shown()


def test_no_import_clears_someone_whom_staff_marked(load, staff):
    load("posts", HEADER, *ROWS)
    decide(Viewer.of(staff), DOMAIN, [Person.objects.get(key="bob").pk], True)
    load("posts", HEADER, "bob,wine,Which glass?,,0")
    assert suspended() == {"bob", "eve"}
    assert "bob,wine,Which glass?,,1" in exported()


def test_no_import_restores_what_was_edited_or_deleted(load, owner, staff, town):
    load("posts", HEADER, *ROWS[:2])
    own = writing.start_topic(owner, town["wine"], "Corks", "  Or screw caps?")
    before = exported()
    assert load("posts", *before).tallies["posts"].unchanged == 3
    writing.edit(owner, own.pk, "Or boxes?")
    moderating.delete_post(staff, Post.objects.get(text="A fine year").pk)
    moderating.delete_topic(staff, Post.objects.get(text="Which glass?").topic_id)
    assert sum(load("posts", *before).left_out.values()) == 3
    assert shown() == {"Or boxes?"}
