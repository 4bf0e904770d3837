"""The options that choose a personal model, and the keys of a command's people."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from typing import Any

from recommender.algorithms import MODELS
from recommender.algorithms.models import Model
from recommender.builds.personal import DEFAULT_METHOD, fit_now, model_of
from recommender.builds.store import Published
from recommender.management.base import DEFAULT_CATALOGUE
from recommender.models import Domain


def add_options(parser: ArgumentParser, methods: Sequence[str] = tuple(MODELS)) -> None:
    parser.add_argument("--catalogue", default=DEFAULT_CATALOGUE)
    parser.add_argument("--method", default=DEFAULT_METHOD, help=f"one of {', '.join(methods)}")
    add_parameters(parser)


def add_parameters(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--param",
        action="append",
        default=[],
        type=_parameter,
        metavar="K=V",
        help="a workflow's parameter, or a setting to fit the method afresh with",
    )


def own_model(domain: Domain, part: Published | None, options: dict[str, Any]) -> Model | None:
    """Fitted here if it has settings of its own, or if the build left it out."""
    method, config = options["method"], {k: _setting(v) for k, v in options["param"]}
    if part and part.details["signals"] and (config or not model_of(part, method)):
        return fit_now(domain, part, method, config)
    return None


def _parameter(text: str) -> tuple[str, str]:
    name, _equals, value = text.partition("=")
    if not name or not value:
        raise ArgumentTypeError(f"“{text}” should read K=V, such as factors=32")
    return name, value


def _setting(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
