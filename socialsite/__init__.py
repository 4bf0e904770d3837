"""The site: settings, URLs, the Celery app, the home page, `serve` and `demo`."""
