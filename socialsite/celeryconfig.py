"""Celery's configuration. Celery imports it when the first task is sent or received."""

from django.conf import settings
from kombu.transport import TRANSPORT_ALIASES

TRANSPORT_ALIASES["embedded"] = "socialsite.server.broker:Transport"
TRANSPORT_ALIASES["redis"] = "socialsite.services.redis_broker:Transport"
TRANSPORT_ALIASES["rediss"] = TRANSPORT_ALIASES["redis"]

broker_url = settings.CELERY_BROKER_URL
broker_connection_retry_on_startup = True
broker_connection_max_retries = None
if broker_url.startswith("redis"):
    # A worker must not hang on a server that has gone silent.
    broker_transport_options = {"socket_connect_timeout": 2, "socket_timeout": 10}

beat_schedule = settings.CELERY_BEAT_SCHEDULE
# What is due is in the database, so beat keeps no file that a crash could damage.
beat_scheduler = "celery.beat:Scheduler"

task_ignore_result = True
worker_enable_remote_control = False
# Jobs are long, so a worker leaves those that it cannot start yet to the others.
worker_prefetch_multiplier = 1
# No task is acknowledged late, so this only silences a warning when the broker restarts.
worker_cancel_long_running_tasks_on_connection_loss = True
