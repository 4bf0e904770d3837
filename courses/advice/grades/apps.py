from django.apps import AppConfig


class GradesConfig(AppConfig):
    name = "courses.advice.grades"

    def ready(self) -> None:
        from courses.advice.grades.evidence import GRADES
        from courses.catalogue.models import CATALOGUE
        from recommender.builds.grades import GRADED

        GRADED[CATALOGUE] = GRADES
