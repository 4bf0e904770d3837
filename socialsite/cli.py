"""The `socialsite` command."""

import os
import sys


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "socialsite.settings"
    from django.core.management import execute_from_command_line

    execute_from_command_line(["socialsite", *sys.argv[1:]])
