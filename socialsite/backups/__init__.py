"""A whole site in one zip file, for either database: see docs/operating/deployment.md."""

FORMAT = 1
MANIFEST, KEY, TABLES, FILES = "manifest.json", "secret-key", "tables/", "files/"
