"""Asks for each route of routes.txt, once about a secret and once about its decoy."""

import copy
import difflib
import re
from pathlib import Path
from urllib.parse import urlencode

from django.db import transaction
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


def leaks(client, secrets, values, only=""):
    """Says what the client can learn from the routes that start with `only`."""
    methods = served()
    for route, sent in listed():
        if route not in methods or not route.startswith(only):
            continue
        for secret, decoy in _fillings(route + sent, values):
            for method in methods[route]:
                answer = _ask(client, method, route, sent, secret)
                if answer.startswith("405"):
                    continue
                request = f"{method.upper()} {fill(f'{route}?{sent}', secret)}"
                for name in _secrets_in(answer, secrets, secret):
                    yield f"{request} shows the {name}"
                if secret != decoy:
                    other = _ask(client, method, route, sent, decoy)
                    echoes = [*secret.values(), *decoy.values(), *values["person_id"]]
                    if change := _difference(_plain(answer, echoes), _plain(other, echoes)):
                        yield f"{request} differs from its decoy: {change}"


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


def _ask(client, method, route, sent, filling):
    """The whole answer as text. Whatever the request changes is undone."""
    path, cookies = fill(route, filling), copy.deepcopy(client.cookies)
    data = urlencode([pair.partition("=")[::2] for pair in fill(sent, filling).split("&") if pair])
    with transaction.atomic():
        if method == "get":
            response = client.get(f"{path}?{data}")
        else:
            response = client.generic(method, path, data, "application/x-www-form-urlencoded")
        body = response.getvalue().decode(errors="replace")
        transaction.set_rollback(True)
    client.cookies = cookies
    headers = [f"{name}: {value}" for name, value in response.items()]
    # These travel compressed, in a cookie.
    messages = getattr(getattr(response.wsgi_request, "_messages", None), "_queued_messages", [])
    return "\n".join([str(response.status_code), *headers, *map(str, messages), body])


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
        answer = re.sub(rf"(?:(?<=[-/=\"“‘: ])|(?<=%3D)|(?<=%2F)){echo}\b", "_", answer)
    return answer


def _difference(one, other):
    if one == other:
        return ""
    changes = difflib.unified_diff(one.splitlines(), other.splitlines(), n=0, lineterm="")
    return " ".join([line.strip()[:200] for line in changes][3:7])
