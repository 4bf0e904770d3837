"""Which accounts look like spammers, from what they wrote and did, and from moderators' labels."""
