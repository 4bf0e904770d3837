import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BarredTag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("merged_from", models.CharField(db_default="", default="", max_length=255)),
            ],
        ),
        migrations.CreateModel(
            name="ClickCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("clicks", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="ItemTag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("people", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("time", models.DateTimeField(null=True)),
                ("spam", models.BooleanField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="SearchClick",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="SearchQuery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=300)),
                ("pruned", models.IntegerField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("realm", models.CharField(max_length=64)),
                ("key", models.TextField()),
                ("name", models.CharField(max_length=200)),
                ("reach", models.IntegerField(db_default=0, default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Tagging",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("time", models.BigIntegerField(db_default=0, default=0)),
                ("withdrawn", models.BooleanField(db_default=False, default=False)),
                ("imported", models.BooleanField(db_default=False, default=False)),
                ("merged_from", models.CharField(db_default="", default="", max_length=255)),
            ],
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("reads", models.BigIntegerField(default=0)),
                ("writes", models.BigIntegerField(default=0)),
                ("refused", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Verdict",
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
                ("spam", models.BooleanField(null=True)),
                ("imported", models.BooleanField(default=False)),
                ("suspends", models.BooleanField(default=False)),
                ("time", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="catalogue",
            name="kinds",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AddField(
            model_name="catalogue",
            name="last_turn",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="catalogue",
            name="max_items",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="catalogue",
            name="max_signals",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="catalogue",
            name="owner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="catalogues",
                to="recommender.person",
            ),
        ),
        migrations.AddField(
            model_name="catalogue",
            name="requests_per_minute",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="catalogue",
            name="scale_high",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="catalogue",
            name="scale_low",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="catalogue",
            name="settled_revision",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="catalogue",
            name="signal_bound",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="catalogue",
            name="state",
            field=models.CharField(
                choices=[("open", "Open"), ("closed", "Closed"), ("deleted", "Deleted")],
                db_default="open",
                default="open",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="catalogue",
            name="title",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
        migrations.AddField(
            model_name="cataloguekey",
            name="can_write",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="item",
            name="facts",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AddField(
            model_name="item",
            name="tag_words",
            field=models.TextField(blank=True, db_default="", default="", editable=False),
        ),
        migrations.AddField(
            model_name="tombstone",
            name="realm",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
        migrations.AlterField(
            model_name="build",
            name="trigger",
            field=models.CharField(
                choices=[
                    ("schedule", "Schedule"),
                    ("staff", "Staff"),
                    ("command", "Command"),
                    ("privacy", "Privacy change"),
                    ("api", "API"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["catalogue", "state"], name="job_by_catalogue_state"),
        ),
        migrations.AddField(
            model_name="barredtag",
            name="item",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="recommender.item",
            ),
        ),
        migrations.AddField(
            model_name="clickcount",
            name="item",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="recommender.item"
            ),
        ),
        migrations.AddField(
            model_name="itemtag",
            name="catalogue",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="recommender.catalogue",
            ),
        ),
        migrations.AddField(
            model_name="itemtag",
            name="item",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tag_counts",
                to="recommender.item",
            ),
        ),
        migrations.AddField(
            model_name="post",
            name="item",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="recommender.item"
            ),
        ),
        migrations.AddField(
            model_name="post",
            name="person",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="recommender.person",
            ),
        ),
        migrations.AddField(
            model_name="searchclick",
            name="item",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="recommender.item"
            ),
        ),
        migrations.AddField(
            model_name="searchclick",
            name="person",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="recommender.person",
            ),
        ),
        migrations.AddField(
            model_name="searchquery",
            name="catalogue",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="recommender.catalogue",
            ),
        ),
        migrations.AddField(
            model_name="searchclick",
            name="query",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="clicks",
                to="recommender.searchquery",
            ),
        ),
        migrations.AddField(
            model_name="clickcount",
            name="query",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="counts",
                to="recommender.searchquery",
            ),
        ),
        migrations.AddField(
            model_name="tag",
            name="synonym_of",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="synonyms",
                to="recommender.tag",
            ),
        ),
        migrations.AddField(
            model_name="itemtag",
            name="tag",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="recommender.tag",
            ),
        ),
        migrations.AddField(
            model_name="barredtag",
            name="tag",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="recommender.tag"
            ),
        ),
        migrations.AddField(
            model_name="tagging",
            name="item",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="recommender.item",
            ),
        ),
        migrations.AddField(
            model_name="tagging",
            name="person",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="recommender.person",
            ),
        ),
        migrations.AddField(
            model_name="tagging",
            name="tag",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="recommender.tag"
            ),
        ),
        migrations.AddField(
            model_name="usage",
            name="catalogue",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="usage",
                to="recommender.catalogue",
            ),
        ),
        migrations.AddField(
            model_name="verdict",
            name="judge",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="recommender.person",
            ),
        ),
        migrations.AddConstraint(
            model_name="searchquery",
            constraint=models.UniqueConstraint(
                models.F("catalogue"), models.F("text"), name="one_search_query"
            ),
        ),
        migrations.AddConstraint(
            model_name="searchclick",
            constraint=models.UniqueConstraint(
                models.F("query"), models.F("person"), models.F("item"), name="one_search_click"
            ),
        ),
        migrations.AddConstraint(
            model_name="searchclick",
            constraint=models.UniqueConstraint(
                models.F("query"),
                models.F("item"),
                condition=models.Q(("person", None)),
                name="one_signed_out_click",
            ),
        ),
        migrations.AddConstraint(
            model_name="clickcount",
            constraint=models.UniqueConstraint(
                models.F("query"), models.F("item"), name="one_click_count"
            ),
        ),
        migrations.AddIndex(
            model_name="tag",
            index=models.Index(fields=["realm", "-reach", "key"], name="tag_by_reach"),
        ),
        migrations.AddConstraint(
            model_name="tag",
            constraint=models.UniqueConstraint(models.F("key"), models.F("realm"), name="tag_key"),
        ),
        migrations.AddIndex(
            model_name="itemtag",
            index=models.Index(fields=["tag", "catalogue", "-people", "item"], name="items_by_tag"),
        ),
        migrations.AddConstraint(
            model_name="itemtag",
            constraint=models.UniqueConstraint(fields=("item", "tag"), name="one_item_tag"),
        ),
        migrations.AddConstraint(
            model_name="barredtag",
            constraint=models.UniqueConstraint(fields=("item", "tag"), name="one_barred_tag"),
        ),
        migrations.AddIndex(
            model_name="tagging",
            index=models.Index(fields=["person", "time"], name="tagging_by_person"),
        ),
        migrations.AddConstraint(
            model_name="tagging",
            constraint=models.UniqueConstraint(
                fields=("item", "person", "tag"), name="one_tagging"
            ),
        ),
        migrations.AddConstraint(
            model_name="usage",
            constraint=models.UniqueConstraint(fields=("catalogue", "day"), name="one_usage_a_day"),
        ),
    ]
