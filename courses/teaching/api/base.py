"""What these endpoints start with."""

from rest_framework import generics, permissions

from commons.accounts.models import User, account_of
from commons.site.api import Paging
from courses.catalogue.models import Course
from courses.teaching import rights
from recommender.models import Viewer


class SignedIn(generics.GenericAPIView):
    permission_classes = [permissions.IsAuthenticated]
    pagination_class: type[Paging] | None = Paging

    @property
    def actor(self) -> User:
        return account_of(self.request)

    def course(self) -> Course:
        """The one that the path names."""
        return Course.objects.find(self.kwargs["code"])

    def own_course(self) -> Course:
        rights.require_teacher(Viewer.of(self.actor), course := self.course())
        return course
