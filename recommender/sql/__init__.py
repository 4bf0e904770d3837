"""The few places where the ORM is too slow by itself, on SQLite and PostgreSQL alike."""

from recommender.sql.bulk import Epoch, add_to, insert, packed, update
from recommender.sql.statements import Among, compiled, instance_of

__all__ = ["Among", "Epoch", "add_to", "compiled", "insert", "instance_of", "packed", "update"]
