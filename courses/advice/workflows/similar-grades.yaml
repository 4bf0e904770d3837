name: similar-grades
catalogue: courses
title: Students with grades like yours
description: Finds the students who did as you did in the same courses.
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
  by:
    type: choice
    label: Rank by
    options: {stars: what they liked, grades: where they did well}
    default: stars
otherwise: {by: grades}
fall_back: true
steps:
  my_grades: {extend: me, with: grades, value: grade}
  others: {extend: $who, with: grades, value: grade}
  nearest:
    {recommend: others, against: my_grades, compare: inverse-euclidean, shrink: 10, top: 80}
  their_ratings: {extend: nearest, with: ratings, value: rating}
  liked:
    recommend: items
    against: their_ratings
    compare: identity
    aggregate: weighted-mean
    reason: "{count} {who} with grades like yours gave it {value}"
  their_grades: {extend: nearest, with: grades, value: grade}
  did_well:
    recommend: items
    against: their_grades
    compare: identity
    aggregate: weighted-mean
    least: 10
    reason: "{count} {who} with grades like yours averaged {value} grade points in it"
  list: {choose: $by, cases: {stars: liked, grades: did_well}}
