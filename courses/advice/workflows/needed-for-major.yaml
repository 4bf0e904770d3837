name: needed-for-major
catalogue: courses
title: Needed for your degree
description: What advances the programs that you follow, the hardest to replace first.
steps:
  urgent:
    recommend: items
    against: needed
    compare: identity
    value: urgency
    label: requirement
    reason: "Counts toward {label}"
  listed: {join: needed, with: items, using: [item]}
  usual: {recommend: items, against: listed, compare: identity, value: size}
  # Among courses that are needed alike, the most taken come first.
  list: {blend: {urgent: 1, usual: 0.05}, by: score}
