import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("recommender", "0002_tags_search_and_third_parties"),
    ]

    operations = [
        migrations.CreateModel(
            name="Developer",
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
                ("purpose", models.TextField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("approved", "Approved"),
                            ("refused", "No access"),
                        ],
                        default="waiting",
                        max_length=16,
                    ),
                ),
                ("asked", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "max_catalogues",
                    models.PositiveIntegerField(default=3, verbose_name="catalogues"),
                ),
                (
                    "max_items",
                    models.PositiveIntegerField(default=100000, verbose_name="items in each"),
                ),
                (
                    "max_signals",
                    models.PositiveIntegerField(
                        default=5000000, verbose_name="feedback rows in each"
                    ),
                ),
                (
                    "requests_per_minute",
                    models.PositiveIntegerField(default=6000, verbose_name="requests a minute"),
                ),
            ],
        ),
    ]
