import django.db.models.deletion
import django.db.models.functions.comparison
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("recommender", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attribute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("merge", "Merge"), ("apart", "Apart"), ("split", "Split")],
                        max_length=5,
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=100)),
                ("rank", models.IntegerField()),
                ("other_key", models.CharField(db_index=True, max_length=100)),
                ("other_rank", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Instructor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("key", models.CharField(max_length=200, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                ("rank", models.IntegerField()),
                ("season", models.CharField(blank=True, max_length=6)),
            ],
            options={
                "ordering": ["rank", "name"],
            },
        ),
        migrations.CreateModel(
            name="Course",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="recommender.item",
                    ),
                ),
                ("slug", models.SlugField(max_length=255, unique=True)),
                ("subject", models.CharField(blank=True, db_default="", max_length=100)),
                ("number", models.CharField(blank=True, db_default="", max_length=100)),
                ("level", models.IntegerField(null=True)),
                ("retired", models.BooleanField(db_default=False, default=False)),
                ("least_credits", models.FloatField(null=True)),
                ("most_credits", models.FloatField(null=True)),
                ("repeatable", models.BooleanField(db_default=False, default=False)),
                ("repeat_limit", models.FloatField(null=True)),
                ("prerequisite_text", models.TextField(blank=True, db_default="")),
                ("prerequisites", models.JSONField(null=True)),
                ("rule_understood", models.BooleanField(db_default=True, default=True)),
                ("exclusions", models.JSONField(db_default=[], default=list)),
                ("offered", models.TextField(blank=True, db_default="")),
                ("seasons", models.JSONField(db_default=[], default=list)),
                ("as_of", models.CharField(blank=True, db_default="", max_length=60)),
                ("notes", models.TextField(blank=True, db_default="")),
                ("gpa", models.FloatField(null=True)),
                ("review_count", models.IntegerField(db_default=0, default=0)),
                ("stars", models.FloatField(null=True)),
                ("difficulty", models.FloatField(null=True)),
                ("hours", models.FloatField(null=True)),
                (
                    "attributes",
                    models.ManyToManyField(
                        blank=True, related_name="courses", to="catalogue.attribute"
                    ),
                ),
            ],
            bases=("recommender.item",),
        ),
        migrations.CreateModel(
            name="Equivalence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                ("equivalent", models.CharField(db_index=True, max_length=100)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("key", "equivalent"), name="one_equivalence")
                ],
            },
        ),
        migrations.CreateModel(
            name="Listing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=100)),
                ("key", models.CharField(max_length=100)),
                ("subject", models.CharField(blank=True, max_length=100)),
                ("number", models.CharField(blank=True, max_length=100)),
                ("since", models.IntegerField(db_default=0, default=0)),
                ("until", models.IntegerField(null=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="listings",
                        to="catalogue.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                (
                    "role",
                    models.CharField(
                        choices=[("prerequisite", "Prerequisite"), ("exclusion", "Exclusion")],
                        max_length=12,
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="catalogue.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Section",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                ("label", models.CharField(blank=True, db_default="", max_length=100)),
                ("type", models.CharField(blank=True, db_default="", max_length=100)),
                ("part_of_term", models.CharField(blank=True, db_default="", max_length=40)),
                ("seats", models.IntegerField(null=True)),
                ("enrolled", models.IntegerField(null=True)),
                (
                    "status",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("open", "Open"),
                            ("restricted", "Open, with restrictions"),
                            ("waitlist", "Waiting list"),
                            ("closed", "Closed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_default="",
                        max_length=10,
                    ),
                ),
                (
                    "instructors",
                    models.ManyToManyField(
                        blank=True, related_name="sections", to="catalogue.instructor"
                    ),
                ),
                (
                    "listing",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sections",
                        to="catalogue.listing",
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sections",
                        to="catalogue.term",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Meeting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("type", models.CharField(blank=True, db_default="", max_length=100)),
                ("days", models.CharField(blank=True, db_default="", max_length=7)),
                ("start", models.SmallIntegerField(null=True)),
                ("end", models.SmallIntegerField(null=True)),
                ("start_date", models.DateField(null=True)),
                ("end_date", models.DateField(null=True)),
                ("room", models.CharField(blank=True, db_default="", max_length=200)),
                (
                    "section",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="meetings",
                        to="catalogue.section",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GradeRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("section_id", models.CharField(blank=True, db_default="", max_length=100)),
                ("type", models.CharField(blank=True, db_default="", max_length=100)),
                ("counts", models.JSONField(null=True)),
                (
                    "instructor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="grade_rows",
                        to="catalogue.instructor",
                    ),
                ),
                (
                    "listing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="grade_rows",
                        to="catalogue.listing",
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalogue.term",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Evaluation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.CharField(max_length=300)),
                ("mean", models.FloatField()),
                ("responses", models.IntegerField()),
                (
                    "instructor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="evaluations",
                        to="catalogue.instructor",
                    ),
                ),
                (
                    "listing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="evaluations",
                        to="catalogue.listing",
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalogue.term",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.IntegerField()),
                (
                    "source",
                    models.SmallIntegerField(
                        choices=[(0, "Title"), (1, "Sections"), (2, "Catalogue")]
                    ),
                ),
                ("title", models.TextField(blank=True, db_default="")),
                ("description", models.TextField(blank=True, db_default="")),
                ("credits", models.TextField(blank=True, db_default="")),
                ("prerequisites", models.TextField(blank=True, db_default="")),
                ("attributes", models.TextField(blank=True, db_default="")),
                ("offered", models.TextField(blank=True, db_default="")),
                (
                    "listing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="editions",
                        to="catalogue.listing",
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalogue.term",
                    ),
                ),
            ],
            options={
                "ordering": ["source"],
            },
        ),
        migrations.CreateModel(
            name="TermPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=40)),
                ("start", models.DateField()),
                ("end", models.DateField()),
                ("holidays", models.JSONField(default=list)),
                ("edited", models.BooleanField(default=False)),
                (
                    "term",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="catalogue.term",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="course",
            index=models.Index(fields=["subject", "level", "number"], name="course_by_code"),
        ),
        migrations.AddIndex(
            model_name="course",
            index=models.Index(fields=["level"], name="course_by_level"),
        ),
        migrations.AddIndex(
            model_name="listing",
            index=models.Index(fields=["number"], name="listing_by_number"),
        ),
        migrations.AddConstraint(
            model_name="listing",
            constraint=models.UniqueConstraint(fields=("key", "since"), name="one_listing"),
        ),
        migrations.AddConstraint(
            model_name="mention",
            constraint=models.UniqueConstraint(
                fields=("key", "role", "course"), name="one_mention"
            ),
        ),
        migrations.AddConstraint(
            model_name="section",
            constraint=models.UniqueConstraint(
                fields=("listing", "term", "key"), name="one_section"
            ),
        ),
        migrations.AddConstraint(
            model_name="graderow",
            constraint=models.UniqueConstraint(
                models.F("listing"),
                models.F("term"),
                models.F("section_id"),
                models.F("type"),
                django.db.models.functions.comparison.Coalesce("instructor", 0),
                name="one_row",
            ),
        ),
        migrations.AddConstraint(
            model_name="evaluation",
            constraint=models.UniqueConstraint(
                models.F("listing"),
                models.F("term"),
                models.F("question"),
                django.db.models.functions.comparison.Coalesce("instructor", 0),
                name="one_evaluation",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                models.F("listing"),
                django.db.models.functions.comparison.Coalesce("term", 0),
                models.F("source"),
                name="one_edition",
            ),
        ),
        migrations.AddConstraint(
            model_name="termpart",
            constraint=models.UniqueConstraint(fields=("term", "name"), name="one_term_part"),
        ),
        migrations.AddConstraint(
            model_name="termpart",
            constraint=models.CheckConstraint(
                condition=models.Q(("start__lte", models.F("end"))), name="term_runs_forwards"
            ),
        ),
    ]
