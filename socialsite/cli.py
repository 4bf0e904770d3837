"""The `socialsite` command."""

import os
import sys
from importlib import import_module
from tempfile import TemporaryDirectory

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError

from socialsite.demo.folder import switch_to_demo
from socialsite.starting import for_good

SETTINGS = "socialsite.settings"


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(import_module("importlib.metadata").version("socialsite"))
        return
    try:
        _run(arguments)
    except KeyboardInterrupt:
        sys.exit(130)
    except (ImproperlyConfigured, DatabaseError) as error:
        # Subclasses such as IntegrityError are faults in the code, and keep their traceback.
        messages = {
            ImproperlyConfigured: str(error),
            OperationalError: f"Cannot use the database: {' '.join(str(error).split())}",
            DatabaseError: f"Cannot use the database: {error}",
        }
        if "--traceback" in arguments or type(error) not in messages:
            raise
        sys.exit(messages[type(error)])


def _run(arguments: list[str]) -> None:
    if not arguments or arguments[0] == "help" or {"-h", "--help"} & set(arguments):
        with TemporaryDirectory() as scratch:  # asking for help creates no site
            os.environ["SOCIALSITE_DATA_DIR"] = scratch
            os.environ.pop("SOCIALSITE_STORAGE_URL", None)
            _execute(arguments)
        return
    if arguments[0] == "demo":
        switch_to_demo()
    _execute(arguments)


def _execute(arguments: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS
    with for_good():
        django.setup()  # here, because Django would hide a mistake in the environment
    execute_from_command_line(["socialsite", *arguments])
