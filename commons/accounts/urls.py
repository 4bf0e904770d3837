from allauth.account import views as allauth
from django.urls import include, path

from commons.accounts.actions import friends as befriending
from commons.accounts.views import (
    claiming,
    friends,
    invitations,
    keys,
    links,
    own_data,
    people,
    profiles,
)
from commons.accounts.views.without_mail import ask_staff, needs_mail, sign_in

one_person = [
    path("ask/", friends.relate, {"act": befriending.ask}, "ask-friend"),
    path("cancel/", friends.relate, {"act": befriending.cancel}, "cancel-friend"),
    path("accept/", friends.relate, {"act": befriending.accept}, "accept-friend"),
    path("decline/", friends.relate, {"act": befriending.decline}, "decline-friend"),
    path("unfriend/", friends.relate, {"act": befriending.unfriend}, "unfriend"),
    path("block/", friends.relate, {"act": befriending.block}, "block"),
    path("unblock/", friends.relate, {"act": befriending.unblock}, "unblock"),
    path("claim/", claiming.claim, name="claim-history"),
    path("not-me/", claiming.refuse, name="refuse-history"),
]

urlpatterns = [
    path("api/v1/", include("commons.accounts.api.urls")),
    path("people/friends/", friends.friends, name="friends"),
    path("people/sent/", friends.sent, name="sent-requests"),
    path("people/blocked/", friends.blocked, name="blocked-people"),
    path("people/<int:person_id>/", include(one_person)),
    path("people/<int:person_id>/", profiles.profile, name="profile"),
    path("accounts/profile/", profiles.edit_profile, name="edit-profile"),
    path("accounts/keys/", keys.keys, name="api-keys"),
    path("accounts/keys/<slug:prefix>/revoke/", keys.revoke, name="revoke-key"),
    path("accounts/data/", own_data.overview, name="your-data"),
    path("accounts/data/download/", own_data.download, name="download-data"),
    path("accounts/data/delete/", own_data.delete, name="delete-account"),
    path("accounts/claim/<slug:token>/", links.claim, name="claim-link"),
    path("accounts/first/<slug:token>/", links.first_administrator, name="first-administrator"),
    path("accounts/invitation/<slug:token>/", links.invitation, name="invitation"),
    path("accounts/reset/<slug:token>/", links.reset_password, name="reset-link"),
    # These three come before django-allauth's own routes to the same paths.
    path("accounts/password/reset/", needs_mail(allauth.password_reset, ask_staff)),
    path("accounts/password/reset/done/", needs_mail(allauth.password_reset_done, ask_staff)),
    path("accounts/confirm-email/", needs_mail(allauth.email_verification_sent, sign_in)),
    path("staff/people/", people.people, name="staff-people"),
    path("staff/people/<int:user_id>/make/", people.set_staff, {"is_staff": True}, "make-staff"),
    path(
        "staff/people/<int:user_id>/unmake/", people.set_staff, {"is_staff": False}, "unmake-staff"
    ),
    path("staff/people/<int:user_id>/reset/", people.issue_reset_link, name="issue-reset-link"),
    path("staff/imported/", claiming.imported, name="staff-imported"),
    path("staff/imported/<int:person_id>/invite/", claiming.invite, name="invite-to-claim"),
    path("staff/imported/<int:person_id>/revoke/", claiming.revoke, name="revoke-claim-link"),
    path("staff/invitations/", invitations.invitations, name="invitations"),
    path(
        "staff/invitations/<int:invitation_id>/revoke/",
        invitations.revoke,
        name="revoke-invitation",
    ),
]
