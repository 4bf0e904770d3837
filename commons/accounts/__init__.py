"""Accounts: who can sign in, and their profiles."""
