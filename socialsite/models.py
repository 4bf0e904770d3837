from django.db import models


class KeyMark(models.Model):
    """The one row by which a process can tell that it has the site's secret key."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest


class Leftover(models.Model):
    """A file that was to be deleted while the bucket was away. A worker tries again."""

    path = models.TextField()

    def __str__(self) -> str:
        return self.path
