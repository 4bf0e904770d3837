name: similar-tastes
catalogue: courses
title: Students with your taste
description: Finds the students most like you, and lists what they thought well of.
parameters:
  who:
    type: choice
    label: From whom
    options:
      students: everyone
      same_major: my major
      same_year: my year
      same_major_and_year: my major and year
      friends: friends who allow it
    default: students
  alike:
    type: choice
    label: Alike in
    options: {ratings: ratings, choices: courses taken}
    default: ratings
otherwise: {alike: choices}
fall_back: true
steps:
  my_ratings: {extend: me, with: ratings, value: rating}
  raters: {extend: $who, with: ratings, value: rating}
  rate_alike:
    {recommend: raters, against: my_ratings, compare: pearson, least: 2, shrink: 5, top: 60}
  their_ratings: {extend: rate_alike, with: ratings, value: rating}
  liked:
    recommend: items
    against: their_ratings
    compare: identity
    aggregate: weighted-mean
    reason: "{count} {who} who rate as you do gave it {value}"

  my_courses: {extend: me, with: likes}
  takers: {extend: $who, with: likes}
  choose_alike: {recommend: takers, against: my_courses, compare: cosine, sample: 60, top: 40}
  their_courses: {extend: choose_alike, with: likes}
  taken:
    recommend: items
    against: their_courses
    compare: identity
    aggregate: sum
    reason: "Taken by {count} {who} with courses like yours"

  list: {choose: $alike, cases: {ratings: liked, choices: taken}}
