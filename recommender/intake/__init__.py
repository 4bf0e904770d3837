"""A third party's data, as it arrives over the API: batches, deletions and erasure."""
