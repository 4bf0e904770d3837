from celery import shared_task

from commons.notifications import actions, mailing


@shared_task(name="notifications.tick")
def tick() -> None:
    actions.prune()
    mailing.send_due()
