"""The pages of accounts that django-allauth does not provide, or provides differently."""
