"""Switching promotions on, granting credits, bidding, and paying for a click."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.site.models import SiteSettings
from commons.site.permissions import require_staff
from communities.models import Community, Membership
from communities.permissions import require_active, require_owner
from communities.promotions import auction
from communities.promotions.models import MAX_KEYWORD, Bid, Budget, Charge, Tally
from recommender.errors import Refused, Unknown
from recommender.models import Viewer
from recommender.serving.attribution import today

MAX_BID = 10
MAX_BIDDERS = 10
MAX_KEYWORDS = 50
MAX_GRANT = 1_000_000


@transaction.atomic
def switch(actor: User, on: bool) -> None:
    require_staff(actor)
    site = SiteSettings.locked()
    site.promotions = on
    site.save()


@transaction.atomic
def grant(actor: User, community: Community, credits: int, receipt: str = "") -> Budget:
    """A negative number takes credits back. A repeat of the last `receipt` changes nothing."""
    require_staff(actor)
    if not 0 < abs(credits) <= MAX_GRANT:
        raise Refused(_("Grant from 1 to %d credits, or take back as many.") % MAX_GRANT)
    community = Community.objects.lock(community)
    budget = Budget.objects.select_for_update().get_or_create(community=community)[0]
    if not receipt or receipt != budget.receipt:
        budget.credits, budget.receipt = max(budget.credits + credits, 0), receipt
        budget.save()
    return budget


@transaction.atomic
def bid(actor: User, community: Community, typed: str, amount: int) -> None:
    """Sets the community's bid on the keyword. An amount of 0 withdraws it."""
    community = Community.objects.lock(community)
    require_owner(actor, community)
    # Held, so that two bids cannot both take a keyword's last place.
    if not SiteSettings.locked().promotions:
        raise Unknown(_("This site has no promotions."))
    if not 0 < len(keyword := auction.keyword_of(typed)) <= MAX_KEYWORD:
        raise Refused(_("A keyword is a word or a phrase of up to %d letters.") % MAX_KEYWORD)
    if not amount:
        community.bids.filter(keyword=keyword).delete()
        return
    require_active(community)
    if not auction.LEAST_PRICE <= amount <= MAX_BID:
        raise Refused(_("Bid from 1 to %d credits.") % MAX_BID)
    if not Budget.objects.filter(community=community, credits__gt=0).exists():
        raise Refused(_("The community has no credits. Ask the site’s staff for some."))
    if community.bids.exclude(keyword=keyword).count() >= MAX_KEYWORDS:
        raise Refused(_("A community can bid on %d keywords. Withdraw one first.") % MAX_KEYWORDS)
    _make_room(community, keyword, amount)
    community.bids.update_or_create(keyword=keyword, defaults={"amount": amount})


def _make_room(community: Community, keyword: str, amount: int) -> None:
    """On a full keyword, the lowest bid gives way to a higher one."""
    rivals = Bid.objects.filter(keyword=keyword).exclude(community=community)
    if rivals.count() < MAX_BIDDERS:
        return
    offers = dict(auction.funded().filter(keyword=keyword).values_list("pk", "offer"))
    lowest = min(rivals, key=lambda rival: (offers.get(rival.pk, 0), -rival.pk))
    if offers.get(lowest.pk, 0) >= amount:
        raise Refused(_("%d communities already bid at least as much on that.") % MAX_BIDDERS)
    lowest.delete()


@transaction.atomic
def click(viewer: Viewer, payer: str, offer: auction.Offer) -> int:
    """Charge for it if it is the first of that day, and return what it cost.

    A token works for whoever it was shown to, that day and the next. Managers click for nothing.
    """
    is_theirs = payer and offer.digest == auction.digest_of(payer, offer.community, offer.day)
    if not (is_theirs and today() - offer.day <= 1 and SiteSettings.current().promotions):
        return 0
    own = Membership.objects.current().of(viewer).filter(community=offer.community).first()
    if own and own.is_manager:
        return 0
    # Concurrent clicks queue here, so each sees the credits that the last one left.
    budget = Budget.objects.select_for_update().filter(community=offer.community).first()
    standing = auction.funded().filter(pk=offer.bid, community=offer.community).first()
    if not (
        budget and standing and Charge.objects.get_or_create(pk=offer.digest, day=offer.day)[1]
    ):
        return 0
    price = min(offer.price, standing.offer)
    budget.credits, budget.spent = budget.credits - price, budget.spent + price
    budget.save()
    Bid.objects.filter(pk=offer.bid).update(clicks=F("clicks") + 1)
    Tally.add(offer.day, offer.match, clicks=1, credits=price)
    Charge.objects.filter(day__lt=today() - 1).delete()
    return price
