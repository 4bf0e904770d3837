"""The few places where the ORM is too slow by itself, on SQLite and PostgreSQL alike."""

from recommender.sql.bulk import insert, packed, update
from recommender.sql.statements import Among, compiled

__all__ = ["Among", "compiled", "insert", "packed", "update"]
