name: related-items
title: Chosen by the same people
description: What is often chosen together with an item, or with what you have chosen.
for: [item, person]
parameters:
  measure:
    type: choice
    label: Measure
    options: {cosine: balanced, jaccard: closest match, conditional: most popular}
    default: cosine
fall_back: true
steps:
  these: {extend: seeds, with: likes}
  every: {extend: items, with: likes}
  related: {recommend: every, against: these, compare: $measure, aggregate: sum}
reason: "Chosen together by {count} or more people"
