name: blend
catalogue: courses
title: Taste and need
description: Weighs what students like you chose against what your degree still needs.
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
    options: {choices: courses taken, ratings: ratings, grades: grades}
    default: choices
  taste: {type: number, label: Weight of taste, min: 0, max: 10, default: 6}
  need: {type: number, label: Weight of need, min: 0, max: 10, default: 4}
otherwise: {alike: ratings}
fall_back: true
steps:
  by_choices: {use: similar-tastes, parameters: {who: $who, alike: choices}}
  by_ratings: {use: similar-tastes, parameters: {who: $who, alike: ratings}}
  by_grades: {use: similar-grades, parameters: {who: $who}}
  liked: {choose: $alike, cases: {choices: by_choices, ratings: by_ratings, grades: by_grades}}
  required: {use: needed-for-major}
  list: {blend: {liked: $taste, required: $need}, by: score}
