"""What these endpoints start with."""

from rest_framework import generics, permissions

from commons.accounts.api.base import AccountView
from commons.site.api import Paging
from courses.catalogue.models import Course
from courses.teaching import rights


class SignedIn(AccountView, generics.GenericAPIView):
    permission_classes = [permissions.IsAuthenticated]
    pagination_class: type[Paging] | None = Paging

    def course(self) -> Course:
        """The one that the path names."""
        return Course.objects.find(self.kwargs["code"])

    def own_course(self) -> Course:
        rights.require_teacher(self.viewer, course := self.course())
        return course
