import django.db.models.deletion
import django.db.models.functions.comparison
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalogue", "0001_initial"),
        ("recommender", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Student",
            fields=[
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="recommender.person",
                    ),
                ),
                ("pools_grades", models.BooleanField(default=False)),
                ("withdrawn", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Taken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(blank=True, db_default="", max_length=200)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("typed", "Taken here"),
                            ("imported", "From the registrar"),
                            ("transfer", "Transfer credit"),
                            ("placement", "Placement or exam credit"),
                        ],
                        default="typed",
                        max_length=10,
                    ),
                ),
                ("grade", models.CharField(blank=True, db_default="", max_length=10)),
                ("points", models.FloatField(null=True)),
                ("credits", models.FloatField(null=True)),
                ("removed", models.BooleanField(db_default=False, default=False)),
                ("edited", models.BooleanField(db_default=False, default=False)),
                ("counts", models.BooleanField(db_default=False, default=False)),
                ("pools", models.BooleanField(db_default=False, default=False)),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalogue.course",
                    ),
                ),
                (
                    "instructor",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalogue.instructor",
                    ),
                ),
                (
                    "listing",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalogue.listing",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="recommender.person",
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalogue.term",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["course", "counts", "person", "pools", "points"],
                        name="taken_by_course",
                    ),
                    models.Index(
                        fields=["person", "counts", "course", "pools", "points"],
                        name="taken_by_person",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("person"),
                        models.F("listing"),
                        django.db.models.functions.comparison.Coalesce("term", 0),
                        models.F("source"),
                        name="one_attempt",
                    )
                ],
            },
        ),
    ]
