"""Asks for each route of routes.txt, once about a secret and once about its decoy."""

import copy
import difflib
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from django.db import connection, transaction
from django.urls import get_resolver

PARAMETER = re.compile(r"[<{](\w+)[>}]")
# What differs between any two answers: tokens, the random ending of a new key, and times.
NOISE = re.compile(
    r"\b[A-Za-z0-9]{64}\b|(?:via=|name=\"via\" value=\"|\"(?:token|list)\":\")[^\"&]*"
    r"|-[0-9a-f]{8}/|\d{4}-\d\d-\d\dT[\d:.]+|^(?:Content-Length|Expires|ETag):.*",
    re.MULTILINE,
)
# Written while its reader was a member, with the name that the community had then.
BAN_NOTICE = "You were banned from Zanzibar Wine"


def listed():
    """The table, as (route, what to send)."""
    for line in Path(__file__).with_name("routes.txt").read_text().splitlines():
        if line.startswith("/"):
            prefix = line.strip()
        elif line.startswith(" "):
            for word in line.split():
                route, _, sent = (prefix + word.removeprefix(".")).partition("?")
                yield route, sent


def served(patterns=None, prefix="/"):
    """The URLconf, as {route: its methods}."""
    routes = {}
    for each in get_resolver().url_patterns if patterns is None else patterns:
        part = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", str(each.pattern)).strip("^$")
        route = prefix + re.sub(r"<\w+:", "<", part)
        if hasattr(each, "url_patterns"):
            routes |= served(each.url_patterns, route)
        else:
            routes[route] = _methods(each.callback)
    return routes


def _methods(view):
    if not hasattr(view, "cls"):
        return ["get", "post"]
    handled = getattr(view, "actions", None) or dir(view.cls)
    return [name for name in ("get", "post", "put", "patch", "delete") if name in handled]


class Request(NamedTuple):
    method: str
    route: str
    sent: str
    filling: dict
    # With JSON for a body, `sent` is the query string of a write too.
    json: str = ""

    def __str__(self):
        return f"{self.method.upper()} {fill(f'{self.route}?{self.sent}', self.filling)}"


def leaks(client, secrets, values, only="", skip=(), harm=list, seen=None, more=()):
    """Says what the client can learn from the routes that start with `only`, or do through them.

    `harm()` names what a request has changed and should not have. `seen` gains each (GET, answer).
    `more` are further requests, each as (method, route, query, JSON).
    """
    for request, decoy in _requests(values, only, skip, more):
        answer, harmed = _ask(client, request, harm)
        if answer.startswith("405"):
            continue
        if answer.startswith("5"):
            yield f"{request} answers {answer[:3]}"
        yield from (f"{request} changes the {name}" for name in harmed)
        for name in _secrets_in(answer, secrets, request.filling):
            yield f"{request} shows the {name}"
        if request.filling != decoy:
            other, _harmed = _ask(client, request._replace(filling=decoy))
            echoes = [*request.filling.values(), *decoy.values(), *values["person_id"]]
            if change := _difference(_plain(answer, echoes), _plain(other, echoes)):
                yield f"{request} differs from its decoy: {change}"
        if seen is not None and request.method == "get":
            seen.append((request, answer))


def changes(client, seen):
    """Says which of the pages that `leaks` was shown are different now."""
    for request, before in seen:
        if before.startswith("200"):
            after, _harmed = _ask(client, request)
            if change := _difference(NOISE.sub("", before), NOISE.sub("", after)):
                yield f"{request} has changed: {change}"


def _requests(values, only, skip, more):
    for method, route, sent, json in more:
        for secret, decoy in _fillings(route + sent + json, values):
            yield Request(method, route, sent, secret, json), decoy
    methods = served()
    for route, sent in listed():
        if route in methods and route.startswith(only) and not route.startswith(skip):
            for secret, decoy in _fillings(route + sent, values):
                for method in methods[route]:
                    yield Request(method, route, sent, secret), decoy


def _fillings(text, values):
    """(secret, decoy) for the private community and then, where there is one, for a public one."""
    used = {name: values[name] for name in PARAMETER.findall(text)}
    used = {name: each if isinstance(each, tuple) else (each, each) for name, each in used.items()}
    secret, decoy = ({name: each[side] for name, each in used.items()} for side in (0, 1))
    yield secret, decoy
    if public := {name: each[2] for name, each in used.items() if len(each) == 3}:
        yield secret | public, decoy | public


def fill(text, filling):
    return PARAMETER.sub(lambda match: str(filling[match[1]]), text)


def _ask(client, request, harm=list):
    """The whole answer as text, and the harm done. Whatever the request changes is undone."""
    method, route, sent, filling, json = request
    verbs = set()

    def note(execute, sql, *rest):
        verbs.add(sql.split(maxsplit=1)[0])
        return execute(sql, *rest)

    path, cookies = fill(route, filling), copy.deepcopy(client.cookies)
    data = urlencode([pair.partition("=")[::2] for pair in fill(sent, filling).split("&") if pair])
    with transaction.atomic(), connection.execute_wrapper(note):
        if method == "get":
            response = client.get(f"{path}?{data}")
        elif json:
            body = fill(json, filling)
            response = client.generic(method, f"{path}?{data}", body, "application/json")
        else:
            response = client.generic(method, path, data, "application/x-www-form-urlencoded")
        body = response.getvalue().decode(errors="replace")
        harmed = harm() if verbs - {"SELECT", "SAVEPOINT", "RELEASE"} else []
        transaction.set_rollback(True)
    client.cookies = cookies
    headers = [f"{name}: {value}" for name, value in response.items()]
    # These travel compressed, in a cookie.
    messages = getattr(getattr(response.wsgi_request, "_messages", None), "_queued_messages", [])
    return "\n".join([str(response.status_code), *headers, *map(str, messages), body]), harmed


def _secrets_in(answer, secrets, filling):
    """An answer may repeat what was sent. It may name Hilda when asked, or beside her double."""
    answer, sent = answer.replace(BAN_NOTICE, "").lower(), set(map(str, filling.values()))
    if "person_id" in filling or "doubleday" in answer:
        sent.add(secrets["member"])
    return [name for name, text in secrets.items() if text not in sent and text.lower() in answer]


def _plain(answer, echoes):
    """Without its noise, and without the echo of what was sent."""
    answer = re.sub("Hildegard|Doubleday", "NAME", NOISE.sub("", answer))
    answer = re.sub(r"/tiles/[^\"]*|class=\"avatar.*?</span>", "", answer)
    for value in echoes:
        echo = re.escape(str(value)).replace("@", "(?:@|%40|%2540)")
        answer = re.sub(rf"(?:(?<=[-/=\"“‘: ])|(?<=%3D|%2F)|(?<=<title>)){echo}\b", "_", answer)
    return answer


def _difference(one, other):
    if one == other:
        return ""
    changes = difflib.unified_diff(one.splitlines(), other.splitlines(), n=0, lineterm="")
    return " ".join([line.strip()[:200] for line in changes][3:7])
