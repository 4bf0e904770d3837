"""The pages and endpoints of membership."""

from django.urls import URLPattern, URLResolver, include, path

from communities.api import members as api
from communities.api import staff as staff_api
from communities.views import admission, details, members, roles, staff

YES, NO = {"approve": True}, {"approve": False}

managing = [
    path("requests/", admission.requests, name="join-requests"),
    path("requests/<int:person_id>/approve/", admission.answer_request, YES, "approve-request"),
    path("requests/<int:person_id>/decline/", admission.answer_request, NO, "decline-request"),
    path("invitations/", admission.invitations, name="community-invitations"),
    path("invitations/<int:person_id>/revoke/", admission.revoke, name="uninvite"),
    path("people/", roles.people, name="manage-people"),
    path("people/<int:person_id>/", roles.person, name="manage-person"),
    path("people/<int:person_id>/role/", roles.set_role, name="set-role"),
    *(
        path(f"people/<int:person_id>/{verb}/", roles.act, {"verb": verb}, f"{verb}-member")
        for verb in ("remove", "ban", "unban")
    ),
    path("archive/", details.set_archived, {"archived": True}, "archive"),
    path("reopen/", details.set_archived, {"archived": False}, "reopen"),
]

one_community: list[URLPattern | URLResolver] = [
    path("members/", members.members, name="members"),
    path("hide/", members.set_hidden, {"hidden": True}, "hide-membership"),
    path("show/", members.set_hidden, {"hidden": False}, "show-membership"),
    path("rate/", members.rate, name="rate"),
    path("ownership/ask/", members.ask_to_own, name="ask-to-own"),
    path("ownership/withdraw/", members.withdraw_ownership_request, name="withdraw-ask-to-own"),
    path("manage/", include(managing)),
]

own_invitations = [
    path("", admission.own_invitations, name="own-invitations"),
    path("<slug:slug>/accept/", admission.accept, name="accept-community-invitation"),
    path("<slug:slug>/decline/", admission.decline, name="decline-community-invitation"),
]

staff_pages = [
    path("ownership/", staff.ownership_requests, name="ownership-requests"),
    path(
        "ownership/<int:request_id>/approve/",
        staff.answer_ownership_request,
        YES,
        "grant-ownership",
    ),
    path(
        "ownership/<int:request_id>/decline/", staff.answer_ownership_request, NO, "deny-ownership"
    ),
    path("merge/", staff.merge, name="merge"),
]

one_community_api = [
    path("members/", api.Members.as_view()),
    path("members/<int:person_id>/", api.Member.as_view()),
    path("managers/", api.Managers.as_view()),
    path("requests/", api.Requests.as_view()),
    path("requests/<int:person_id>/", api.JoinRequest.as_view()),
    path("invitations/", api.Invitations.as_view()),
    path("invitations/<int:person_id>/", api.Invitation.as_view()),
    path("bans/", api.Bans.as_view()),
    path("bans/<int:person_id>/", api.Ban.as_view()),
    path("ownership-request/", staff_api.OwnRequest.as_view()),
    path("merge/", staff_api.Merge.as_view()),
]

endpoints: list[URLPattern | URLResolver] = [
    path("communities/<slug:slug>/", include(one_community_api)),
    path("invitations/", api.OwnInvitations.as_view()),
    path("invitations/<slug:slug>/", api.OwnInvitation.as_view()),
    path("ownership-requests/", staff_api.Queue.as_view()),
    path("ownership-requests/<int:request_id>/", staff_api.Answer.as_view()),
]

urlpatterns = [
    path("c/<slug:slug>/", include(one_community)),
    path("communities/invitations/", include(own_invitations)),
    path("staff/", include(staff_pages)),
    path("api/v1/", include(endpoints)),
]
