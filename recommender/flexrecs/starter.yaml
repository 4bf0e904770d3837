name: my-strategy
title: Chosen by people like you
description: Say here what this lists, in words for those who will pick it from a menu.
parameters:
  measure:
    type: choice
    label: Alike by
    options: {cosine: overlap, jaccard: closest match}
    default: cosine
steps:
  you: {extend: me, with: likes}
  others: {extend: people, with: likes}
  nearest:
    recommend: others
    against: you
    compare: $measure
    top: 40
  theirs: {extend: nearest, with: likes}
  list:
    recommend: items
    against: theirs
    compare: identity
    aggregate: sum
reason: "Chosen by {count:person/people} like you"
