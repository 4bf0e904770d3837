"""What the machines of one site share: a bucket, Redis, and the secret key."""
