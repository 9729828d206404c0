name: Python
description: Counts words, in Python with no packages.
type: python

# An action asks you before each call, unless it has `read` or `write` here.
risk: read

# env_vars:
#   - {name: EXAMPLE_KEY, label: API key}
# sandbox:
#   hosts: [api.example.com]
