"""The file format that docs/programs.md describes."""
