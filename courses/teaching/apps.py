from django.apps import AppConfig


class TeachingConfig(AppConfig):
    name = "courses.teaching"

    def ready(self) -> None:
        from courses.reviews.eligibility import FACULTIES, Faculty
        from courses.teaching import rights

        FACULTIES.append(Faculty(rights.courses_of, rights.instructor_of))
