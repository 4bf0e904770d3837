#!/usr/bin/env python
"""The same as the `socialsite` command."""

from socialsite.cli import main

if __name__ == "__main__":
    main()
