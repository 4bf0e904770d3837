"""The file format that docs/reference/programs.md describes."""
