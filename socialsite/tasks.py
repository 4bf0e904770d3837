from celery import shared_task
from django.core.files.storage import default_storage

from courses.spammers import discard_anonymous
from socialsite.models import Leftover

FILES_PER_ROUND = 200


@shared_task(name="socialsite.delete_leftovers")
def delete_leftovers() -> None:
    """One that still cannot be deleted is noted again, at the back of the line."""
    for leftover in Leftover.objects.order_by("pk")[:FILES_PER_ROUND]:
        default_storage.delete(leftover.path)
        leftover.delete()


@shared_task(name="socialsite.discard_spam")
def discard_spam() -> None:
    discard_anonymous()
