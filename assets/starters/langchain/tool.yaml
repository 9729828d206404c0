name: LangChain
description: Counts words, with a LangChain function for each action.
type: python

# An action asks you before each call, unless it has `read` or `write` here.
actions:
  count: {risk: read}
