"""Comparisons with peers, one module each. `make bench` runs them."""
