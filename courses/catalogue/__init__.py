"""What the registrar says: courses, terms, sections, grades and evaluations."""
