"""Schemathesis calls every operation of the OpenAPI schema, with good input and with bad."""

import os
from contextlib import suppress

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

pytestmark = pytest.mark.system

# Of each mode, for each operation. Raise it for a longer search.
EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", "6"))
PARTS = ("path_parameters", "query", "body")
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def schema(db):
    # As Django's own test client does, since closing the connection would end the test's data.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def generated(operation, mode, **fixed):
    """The same cases on every run."""
    cases = []

    @given(operation.as_strategy(mode, **fixed))
    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        phases=[Phase.generate],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    def collect(case):
        cases.append(case)

    # Some take any text, and so have no bad input.
    with suppress(Unsatisfiable, pytest.skip.Exception):
        collect()
    return cases


def made_real(sent, real):
    """With the site's own value in each field that has a name that it knows."""
    if isinstance(sent, list):
        return [made_real(each, real) for each in sent]
    if not isinstance(sent, dict):
        return sent
    found = {name: made_real(value, real) for name, value in sent.items()}
    for name in sent.keys() & real.keys():
        lone = isinstance(sent[name], list) and not isinstance(real[name], list)
        found[name] = [real[name]] if lone else real[name]
    return found


def cases_of(operation):
    """Each with the parts that are to be made real. Few made-up paths would get past a 404."""
    good, bad = generated(operation, GenerationMode.POSITIVE), []
    if operation.query or operation.body:
        bad = generated(operation, GenerationMode.NEGATIVE, path_parameters=good[0].path_parameters)
    in_path = [(case, PARTS[:1]) for case in (*good[1:], *bad)]
    return [*((case, PARTS) for case in good), *in_path, (good[-1], ())]


def requests_of(operation, cases, values):
    real, found = {name: each for name, each in values.items() if not isinstance(each, dict)}, {}
    for part in operation.path.split("/"):
        real |= values[part] if isinstance(values.get(part), dict) else {}
    for case, parts in cases:
        sent = {part: getattr(case, part) for part in (*PARTS, "media_type")}
        sent |= {part: made_real(sent[part], real) for part in parts}
        found[repr(sent)] = sent
    return found.values()


def send(case, key):
    """The status, and what is wrong with the answer. Whatever the request changes is undone."""
    with transaction.atomic():
        response = case.call(headers={"Authorization": f"Api-Key {key}"} if key else {})
        transaction.set_rollback(True)
    try:
        case.validate_response(response, CHECKS)
    except FailureGroup as group:
        said = " ".join(f"{each.title}: {each.message[:400]}" for each in group.exceptions)
        asked = f"{case.path_parameters} {case.query} {case.body!r:.300}"
        return response.status_code, f"{said}\n  for {asked}"
    return response.status_code, None


def test_no_request_gets_a_server_error_or_an_answer_that_the_schema_denies(schema, callers):
    faults, unreached = {}, []
    operations = [each.ok() for each in schema.get_all_operations()]
    for operation in operations:
        cases, statuses = cases_of(operation), set()
        for who, (key, values) in callers.items():
            if who == "shop" and "/catalogues/" not in operation.path:
                continue
            for sent in requests_of(operation, cases, values):
                status, fault = send(operation.Case(**sent), key)
                statuses.add(status)
                if fault:
                    faults.setdefault(f"{operation.label} as {who}: {status}", fault)
                if status in (401, 403):
                    break
        if min(statuses) >= 300:
            unreached.append(operation.label)

    assert not faults, "\n".join(f"{where} {fault}" for where, fault in faults.items())
    assert len(unreached) < len(operations) / 6, unreached
