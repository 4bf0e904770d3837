from allauth.account import views as allauth
from django.urls import path

from commons.accounts.views import invitations, links, people, profiles
from commons.accounts.views.without_mail import ask_staff, needs_mail, sign_in

urlpatterns = [
    path("people/<int:person_id>/", profiles.profile, name="profile"),
    path("accounts/profile/", profiles.edit_profile, name="edit-profile"),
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
    path("staff/invitations/", invitations.invitations, name="invitations"),
    path(
        "staff/invitations/<int:invitation_id>/revoke/",
        invitations.revoke,
        name="revoke-invitation",
    ),
]
