name: similar-content
title: Described in similar words
description: What reads like an item, or like what you have chosen. It needs nobody else's history.
for: [item, person]
fall_back: true
steps:
  alike: {model: content}
reason: Described in similar words
