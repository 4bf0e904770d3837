"""The engine's table of people gets an index that only courses need."""

from typing import Any

from django.db import migrations, models

from courses.advice.groups import Stated

INDEX = models.Index(Stated("major"), Stated("year"), name="people_by_studies")


def add(apps: Any, editor: Any) -> None:
    editor.add_index(apps.get_model("recommender", "Person"), INDEX)


def remove(apps: Any, editor: Any) -> None:
    editor.remove_index(apps.get_model("recommender", "Person"), INDEX)


class Migration(migrations.Migration):
    dependencies = [("advice", "0001_initial")]

    operations = [migrations.RunPython(add, remove)]
