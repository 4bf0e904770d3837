"""Rebuilding: snapshot the signals, run the jobs, store the arrays, publish, prune."""
