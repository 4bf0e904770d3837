"""A generated site to try things on. `steps.py` lists what fills it."""
