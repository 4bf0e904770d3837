"""Scoring people as spammers, and moderators' verdicts. Only a verdict suspends anyone."""
