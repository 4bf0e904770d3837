name: friends-of-friends
catalogue: courses
title: Taken by friends of friends
description: What the people one step beyond your friends have taken.
steps:
  theirs: {extend: friends_of_friends, with: likes}
  taken: {recommend: items, against: theirs, compare: identity, aggregate: sum}
reason: "Taken by at least {count} friends of your friends"
