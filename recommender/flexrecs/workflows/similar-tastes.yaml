name: similar-tastes
title: People with tastes like yours
description: Finds the people most like you, and lists what they thought well of.
parameters:
  who:
    type: choice
    label: From whom
    options: {people: everyone, friends: friends, friends_of_friends: friends of friends}
    default: people
  alike:
    type: choice
    label: Alike in
    options: {ratings: ratings, choices: choices}
    default: ratings
otherwise: {alike: choices}
fall_back: true
steps:
  my_ratings: {extend: me, with: ratings, value: rating}
  raters: {extend: $who, with: ratings, value: rating}
  rate_alike:
    {recommend: raters, against: my_ratings, compare: pearson, least: 2, shrink: 5, top: 40}
  their_ratings: {extend: rate_alike, with: ratings, value: rating}
  predicted:
    recommend: items
    against: their_ratings
    compare: identity
    aggregate: weighted-mean
    centre: true
    shrink: 2
    reason: "Predicted from {count:person who rates/people who rate} as you do"

  my_choices: {extend: me, with: likes}
  choosers: {extend: $who, with: likes}
  # The most alike have often chosen nothing else, so all who were compared are heard.
  choose_alike: {recommend: choosers, against: my_choices, compare: cosine}
  their_choices: {extend: choose_alike, with: likes}
  chosen:
    recommend: items
    against: their_choices
    compare: identity
    aggregate: sum
    reason: "Chosen by {count:person/people} with tastes like yours"

  list: {choose: $alike, cases: {ratings: predicted, choices: chosen}}
