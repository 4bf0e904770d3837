from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="CacheEntry",
            fields=[
                ("cache_key", models.CharField(max_length=255, primary_key=True, serialize=False)),
                ("value", models.TextField()),
                ("expires", models.DateTimeField(db_index=True)),
            ],
            options={
                "db_table": "site_cache",
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.SmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "name",
                    models.CharField(default="socialsite", max_length=60, verbose_name="name"),
                ),
                ("logo", models.CharField(blank=True, max_length=100)),
                (
                    "sign_up",
                    models.CharField(
                        choices=[
                            ("anyone", "Anyone"),
                            ("domains", "People with an address at given e-mail domains"),
                            ("invitation", "Only people who are invited"),
                        ],
                        default="anyone",
                        max_length=10,
                        verbose_name="who may sign up",
                    ),
                ),
                ("domains", models.TextField(blank=True, verbose_name="e-mail domains")),
                (
                    "members_only",
                    models.BooleanField(default=False, verbose_name="reading needs a sign-in"),
                ),
                (
                    "time_zone",
                    models.CharField(blank=True, max_length=64, verbose_name="campus time zone"),
                ),
                ("survey", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")
                ],
            },
        ),
    ]
