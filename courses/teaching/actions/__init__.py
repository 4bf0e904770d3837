"""Every write of teachers, of those who want to be, and of staff about them."""
