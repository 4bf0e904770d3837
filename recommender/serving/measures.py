"""The measures as members see them: a name, and what each is good for."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _


class Wording(NamedTuple):
    name: Any
    summary: Any


WORDING = {
    "l2": Wording(_("Balanced"), _("Shared members, allowing for the size of both.")),
    "l1": Wording(_("Close-knit"), _("The share of its members who are here. Favours small ones.")),
    "mi1": Wording(_("Beyond chance"), _("More shared members than chance would give.")),
    "mi2": Wording(_("Same crowd"), _("Beyond chance, also counting people who are in neither.")),
    "idf": Wording(_("Distinctive"), _("Shared members, discounting the very popular.")),
    "logodds": Wording(_("Most shared"), _("The most shared members. Favours the largest.")),
    "weighted": Wording(_("Active members"), _("Active and selective members count for more.")),
    "svd": Wording(_("Well connected"), _("Close by among owners’ picks and other links.")),
    "links": Wording(_("Linked"), _("Only what is linked from here.")),
}
