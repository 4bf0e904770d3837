"""Workflows: ways to recommend that are written as data. docs/workflows.md is their manual."""
