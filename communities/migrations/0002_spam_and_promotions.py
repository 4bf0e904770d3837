import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("communities", "0001_initial"),
        ("recommender", "0002_tags_search_and_third_parties"),
    ]

    operations = [
        migrations.AddField(
            model_name="community",
            name="has_suspended",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="post",
            name="spam",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="post",
            name="undated",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="WithdrawnPost",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fingerprint", models.CharField(max_length=32)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="recommender.person",
                    ),
                ),
            ],
        ),
    ]
