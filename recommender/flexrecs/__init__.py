"""Workflows: ways to recommend that are written as data. See docs/reference/workflows.md."""
