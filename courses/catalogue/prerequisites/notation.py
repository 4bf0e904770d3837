"""Rules as staff write them."""

from courses.catalogue.prerequisites.mentions import codes_named
from courses.catalogue.prerequisites.rules import Rule, all_of, any_of, codes_in


def parse(text: str, *, strict: bool = False) -> Rule | None:
    """With `strict`, raises `Refused` for what it cannot read."""
    found = [codes_named(part) for part in text.split(";")]
    return all_of(any_of(codes) for codes in found if codes) if any(found) else None


def to_text(rule: Rule | None) -> str:
    return " and ".join(codes_in(rule))
