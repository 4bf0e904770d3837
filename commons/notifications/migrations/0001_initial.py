import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("recommender", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Subscription",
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
                ("next_mail", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Notification",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("thread", models.CharField(db_index=True, max_length=64)),
                ("title", models.CharField(blank=True, max_length=600)),
                ("text", models.CharField(max_length=600)),
                ("url", models.TextField()),
                ("created", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("read", models.BooleanField(default=False)),
                ("to_mail", models.BooleanField(default=False)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="recommender.person",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="recommender.item",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notifications",
                        to="recommender.person",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["person", "thread"], name="notifications_of"),
                    models.Index(
                        condition=models.Q(("read", False)),
                        fields=["person"],
                        name="unread_notifications",
                    ),
                    models.Index(
                        condition=models.Q(("to_mail", True)),
                        fields=["person"],
                        name="notifications_to_mail",
                    ),
                ],
            },
        ),
    ]
