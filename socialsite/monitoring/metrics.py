"""Prometheus metrics: this process's requests, and the whole site's jobs and builds."""

from collections.abc import Iterator

from django.conf import settings
from django.db.models import Count, Max, Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector

from recommender.models import Job, Part
from recommender.models.domains import RESERVED

REGISTRY = CollectorRegistry()
REQUESTS = Histogram(
    "socialsite_request_seconds",
    "How long requests took.",
    ["method", "route", "status"],
    buckets=(0.005, 0.025, 0.1, 0.5, 2.5, 10),
    registry=REGISTRY,
)


class Work(Collector):
    """Read from the database, so workers need no port of their own."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        jobs = GaugeMetricFamily("socialsite_jobs", "Jobs in each state.", labels=["state"])
        counts = dict(Job.objects.values_list("state").annotate(Count("pk")))
        for state in Job.State.values:
            jobs.add_metric([state], counts.get(state, 0))
        yield jobs

        now, unfinished = timezone.now(), Part.objects.filter(state__in=Part.UNFINISHED)
        oldest = unfinished.aggregate(at=Min("build__created"))["at"] or now
        yield GaugeMetricFamily(
            "socialsite_oldest_unfinished_build_seconds",
            "How long the oldest unfinished build has waited or run.",
            (now - oldest).total_seconds(),
        )

        published = GaugeMetricFamily(
            "socialsite_published_timestamp_seconds",
            "When each part of the site's own catalogues was last published.",
            labels=["catalogue", "part"],
        )
        parts = Part.objects.filter(state=Part.State.PUBLISHED, build__catalogue__key__in=RESERVED)
        newest = parts.values_list("build__catalogue__key", "name").annotate(Max("finished"))
        for catalogue, name, finished in newest:
            published.add_metric([catalogue, name], finished.timestamp())
        yield published


REGISTRY.register(Work())
ProcessCollector(registry=REGISTRY)


def answer(request: HttpRequest) -> HttpResponse:
    if not constant_time_compare(
        request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"
    ):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(REGISTRY), content_type)
