"""Compiled loops. These modules load numba, so import them inside the function that needs them."""
