from django.apps import AppConfig


class ProgramsConfig(AppConfig):
    name = "courses.planning.programs"
