"""Which codes are one course, and what its facts are.

Both follow from editions, equivalences and staff's decisions alone, so the order in which files
came makes no difference: `evidence` is read, `runs` divides reused numbers, `grouping` joins the
runs along their `ties`, `facts` describes each group, and `settling` makes the tables agree.
"""

from courses.catalogue.identity.doubts import Suspect, suspects
from courses.catalogue.identity.settling import refresh

__all__ = ["Suspect", "refresh", "suspects"]
