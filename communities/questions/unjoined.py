"""Which communities are opened from grids, but seldom joined?"""

from collections import Counter

from communities.models import Community
from communities.questions.clicks import prospects
from communities.questions.findings import FEW, Finding, share
from recommender.sql import Among

SHOWN = 20


def unjoined() -> list[Finding]:
    """The whole site, and then those whose share is most surely low. A group is a slug."""
    people = prospects()
    opened = Counter(each.community for each in people)
    joined = Counter(each.community for each in people if each.joined)
    enough = Community.objects.filter(pk__in=Among([pk for pk in opened if opened[pk] >= FEW]))
    found = [
        share("community", slug, joined[pk], opened[pk])
        for pk, slug in enough.values_list("pk", "slug")
    ]
    found.sort(key=lambda finding: (finding.high, finding.group))
    return [share("joined", "all", joined.total(), opened.total()), *found[:SHOWN]]
