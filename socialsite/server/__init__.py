"""Embedded mode: a web server, a Celery worker and beat under one supervisor."""
