import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("recommender", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Community",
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
                (
                    "picture",
                    models.CharField(blank=True, db_default="", default="", max_length=100),
                ),
            ],
            bases=("recommender.item",),
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.SmallIntegerField(
                        choices=[(0, "Left"), (1, "Member")], db_default=1, default=1
                    ),
                ),
                (
                    "role",
                    models.SmallIntegerField(
                        choices=[(0, "Member"), (2, "Owner")], db_default=0, default=0
                    ),
                ),
                ("joined", models.DateTimeField(null=True)),
                ("activity", models.FloatField(db_default=0, default=0)),
                ("hidden", models.BooleanField(db_default=False, default=False)),
                ("edited", models.BooleanField(db_default=False, default=False)),
                (
                    "community",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="communities.community",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="recommender.person",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["community", "state", "hidden", "person"], name="members"),
                    models.Index(
                        condition=models.Q(("activity__gt", 0)),
                        fields=["community", "state", "hidden", "person", "activity"],
                        name="active_members",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("person", "community"), name="one_membership")
                ],
            },
        ),
    ]
