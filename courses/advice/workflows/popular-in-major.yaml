name: popular-in-major
catalogue: courses
title: Popular in your major
description: What the students of your major take, or rate best.
parameters:
  who:
    type: choice
    label: From whom
    options:
      students: everyone
      same_major: my major
      same_major_and_year: my major and year
    default: same_major
  by:
    type: choice
    label: Rank by
    options: {takers: how many took it, stars: what they liked}
    default: takers
fall_back: true
steps:
  their_courses: {extend: $who, with: likes}
  taken:
    recommend: items
    against: their_courses
    compare: identity
    aggregate: sum
    reason: "Taken by at least {count} {who}"
  their_ratings: {extend: $who, with: ratings, value: rating}
  liked:
    recommend: items
    against: their_ratings
    compare: identity
    sample: 400
    reason: "{count} {who} gave it {value}"
  list: {choose: $by, cases: {takers: taken, stars: liked}}
