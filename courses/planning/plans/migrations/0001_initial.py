import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalogue", "0001_initial"),
        ("programs", "0001_initial"),
        ("recommender", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("main", models.BooleanField(default=False)),
                ("seasons", models.JSONField()),
                ("first", models.IntegerField()),
                ("last", models.IntegerField()),
                ("max_credits", models.FloatField(default=18.0)),
                ("version", models.IntegerField(default=0)),
                ("last_change", models.TextField(blank=True)),
                ("before", models.JSONField(default=list)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="recommender.person",
                    ),
                ),
                (
                    "programs",
                    models.ManyToManyField(blank=True, related_name="+", to="programs.program"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Planned",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.IntegerField()),
                ("credits", models.FloatField(null=True)),
                ("fixed", models.BooleanField(default=False)),
                ("suggested", models.BooleanField(default=False)),
                ("conditions", models.JSONField(default=dict)),
                ("waived", models.BooleanField(default=False)),
                (
                    "listing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalogue.listing",
                    ),
                ),
                (
                    "plan",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="courses",
                        to="plans.plan",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="plan",
            constraint=models.UniqueConstraint(
                models.F("person"), condition=models.Q(("main", True)), name="one_main_plan"
            ),
        ),
        migrations.AddConstraint(
            model_name="planned",
            constraint=models.UniqueConstraint(
                models.F("plan"), models.F("listing"), models.F("rank"), name="planned_once"
            ),
        ),
    ]
