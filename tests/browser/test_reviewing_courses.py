from playwright.sync_api import expect

from courses.catalogue.models import Course, Instructor
from courses.reviews.actions import writing
from courses.reviews.models import Review
from courses.teaching.models import Claim
from tests.courses.conftest import load_courses, make_term, take  # noqa: F401


def test_a_student_reviews_and_votes_and_a_teacher_answers_without_learning_who(
    phone, page, make_user, accessible, load_courses, take, sign_in
):
    lines = "CS 225,Data Structures", "ART 101,Drawing"
    load_courses("courses", "code,title", *lines, term="Fall 2024")
    load_courses("grades", "code,instructor,A,B", 'CS 225,"Okafor, N",20,15', term="Fall 2024")
    course, drawing = map(Course.objects.find, ["CS 225", "ART 101"])
    student, classmate, teacher = map(make_user, ["wilhelmina", "bartholomew", "teacher"])
    Claim.objects.create(instructor=Instructor.objects.get(), person=teacher.person, approved=True)
    for user, taken in ((student, course), (classmate, course), (student, drawing)):
        take(user, taken, "Spring 2021")
    writing.write(classmate, course, {"overall": 5, "comment": "The labs are superb."})
    for screen, user in ((phone, student), (page, teacher)):
        sign_in(screen, user)

    phone.goto("/courses/")
    phone.get_by_role("searchbox", name="Find a course").fill("cs225")
    expect(phone.get_by_role("link", name="Drawing")).to_have_count(0)
    phone.get_by_role("link", name="Data Structures").click()
    phone.locator("#reviews").get_by_role("link", name="Write a review").click()
    phone.get_by_role("radio", name="2 stars").check()
    phone.get_by_label("Hours a week").fill("14")
    phone.get_by_label("Comment").fill("The exams felt rushed.")
    accessible(phone)
    phone.get_by_role("button", name="Save review").click()
    own, other = (phone.locator(".review", has_text=word) for word in ("rushed", "superb"))
    expect(own).to_contain_text("Your review")
    other.get_by_role("button", name="Accurate 0", exact=True).click()
    expect(other.get_by_role("button", name="Accurate 1", pressed=True)).to_be_focused()
    accessible(phone)

    page.goto("/course/CS-225/")
    expect(page.locator(".review-text")).to_have_text(
        ["The labs are superb.", "The exams felt rushed."]
    )
    review = page.locator(".review", has_text="rushed")
    review.locator("summary").click()
    review.get_by_label("Your public answer").fill("They are longer now.")
    review.get_by_role("button", name="Post answer").click()
    expect(review.locator(".review-answer")).to_contain_text("They are longer now.")
    clues = "wilhelmina", "bartholomew", student.person.key, "Spring 2021"
    assert not [clue for clue in clues if clue in page.content()]
    accessible(page)

    phone.goto("/notifications/")
    phone.get_by_text("A teacher answered your review").click()
    expect(phone.locator(".review-answer")).to_contain_text("They are longer now.")
    phone.get_by_role("link", name="Rate courses").click()
    row = phone.get_by_role("form", name="ART 101")
    row.get_by_role("radio", name="4 stars").check()
    expect(row.get_by_role("status")).to_have_text("Saved")
    assert Review.objects.get(course=drawing).overall == 4
