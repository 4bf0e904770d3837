import json

import pytest
from prometheus_client.parser import text_string_to_metric_families

from recommender.builds.actions import queue_build
from tests.socialsite.installation import until

BEARER = {"Authorization": "Bearer secret"}


def test_metrics_need_their_token(client, db, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "secret"
    assert client.get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_metrics_count_requests_by_route_and_show_waiting_jobs(client, town, settings):
    settings.METRICS_TOKEN = "secret"
    queue_build("communities", "staff", ["related"])
    for slug in ("wine", "cheese"):
        client.get(f"/c/{slug}/members/")
    text = client.get("/metrics", headers=BEARER).text
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert samples["socialsite_request_seconds_count", "GET", "/c/<slug:slug>/members/", "200"] == 2
    assert samples["socialsite_jobs", "queued"] == 1
    assert samples["socialsite_published_timestamp_seconds", "communities", "related"] > 0
    assert "wine" not in text


@pytest.mark.system
def test_a_site_behind_https_passes_the_deployment_checks(new_site):
    arguments = ("check", "--deploy", "--fail-level", "WARNING")
    site = new_site("sqlite")
    assert "no issues" in site.run(*arguments, SOCIALSITE_URL="https://social.example.org")
    assert site.attempt(*arguments).returncode != 0


@pytest.mark.system
def test_every_log_line_can_be_json(new_site):
    server = new_site("sqlite").start(SOCIALSITE_LOG_FORMAT="json", SOCIALSITE_LOG_LEVEL="info")
    server.get("/search/?q=private-words")
    until(lambda: '"part": "related"' in server.errors)
    server.end()
    lines = [json.loads(line) for line in server.errors.splitlines()]
    (search,) = (line for line in lines if line.get("route") == "/search/")
    assert (search["status"], search["level"]) == (200, "INFO")
    assert "private-words" not in server.errors
