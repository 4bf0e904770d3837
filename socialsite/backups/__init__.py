"""A whole site in one zip file, which either database can restore: see docs/deployment.md."""

FORMAT = 1
MANIFEST, KEY, TABLES, FILES = "manifest.json", "secret-key", "tables/", "files/"
