"""A third party's first ten minutes, against a real server."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.system

README = Path(__file__).parents[2] / "README.md"
PAGE = README.parent / "docs" / "quick-start.md"

USING_THE_CLIENT = """
import sys
from client import AuthenticatedClient
from client.api.catalogues import list_items, put_feedback, put_items, start_build
from client.api.catalogues import catalogues_related_retrieve as related
from client.models import SentFeedbackRequest, SentItemRequest

on = {"catalogue": "films", "client": AuthenticatedClient(*sys.argv[1:], prefix="Api-Key")}
put_items.sync(body=[SentItemRequest(item=1, title="Heat", category=["Crime"])], **on)
seen = [SentFeedbackRequest(user=user, item=item) for user in "ab" for item in (1, "two")]
print(put_feedback.sync(body=seen, **on).created)
print(list_items.sync(**on).results[0].category)
print(related.sync(item="two", **on).results[0].title)
print(put_feedback.sync(body=[SentFeedbackRequest(user="", item=1)], **on).errors[0].attr)
print(start_build.sync(**on).id > 0)
"""


@pytest.fixture(scope="module")
def shell(shared_migrated_site):
    """Runs a script with the site's commands at hand, and its address in SITE."""
    site = shared_migrated_site
    variables = {
        "SITE": f"http://127.0.0.1:{site.start().port}",
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "NO_PROXY": "127.0.0.1",
    }

    def run(script, **files):
        for name, text in files.items():
            (site.cwd / f"{name}.py").write_text(text)
        options = {"cwd": site.cwd, "env": site.environment | variables, "timeout": 600}
        done = subprocess.run(["bash", "-ec", script], capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def blocks(language, page=PAGE):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M)


def test_quick_start_runs_as_written(shell):
    output = shell("echo\n".join([*blocks("sh"), "python example.py"]), example=blocks("python")[0])

    *_sent, listing = (json.loads(line) for line in output.splitlines() if line.startswith("{"))
    assert listing["results"][0].items() >= json.loads(blocks("json")[0]).items()
    assert output.endswith(blocks("text")[0])


def test_readme_gets_a_first_recommendation(shell):
    (script,) = (block for block in blocks("sh", README) if "curl" in block)

    output = shell(script.replace("http://127.0.0.1:8000", "$SITE"))

    assert "Because you chose Emma" in output


def test_client_that_is_generated_from_the_schema_works(shell):
    shell(
        "curl -fsS -o schema.yaml $SITE/api/v1/schema/\n"
        "openapi-python-client generate --path schema.yaml --meta none "
        "--output-path client --fail-on-warning"
    )

    output = shell(
        "python use.py $SITE $(socialsite api_key k --catalogue films)", use=USING_THE_CLIENT
    )

    assert output.splitlines() == ["4", "['Crime']", "Heat", "0.user", "True"]
