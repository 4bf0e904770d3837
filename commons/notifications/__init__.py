"""Telling people what happened: on the site and, if they ask, by mail."""
