name: friends
catalogue: courses
title: Taken by your friends
description: From the friends who share their courses, and from any five of the others.
steps:
  sharers: {project: shared_courses, columns: [person]}
  theirs: {extend: sharers, with: shared_courses}
  shared:
    recommend: items
    against: theirs
    compare: identity
    aggregate: sum
    reason: "Taken by {count:friend who shares/friends who share} their courses"
  others: {project: unshared_courses, columns: [person]}
  the_others: {extend: others, with: unshared_courses}
  pooled:
    recommend: items
    against: the_others
    compare: identity
    aggregate: sum
    reason: "Taken by at least {count} of your friends"
  list: {blend: {pooled: 1, shared: 1}, by: score}
