name: HTTP
description: Gets an item from a web API.
type: http
base_url: https://api.example.com/v1

env_vars:
  - {name: API_KEY, label: API key}
auth: {type: bearer, token: API_KEY}

actions:
  get_item:
    description: Get one item.
    risk: read
    parameters:
      properties:
        id: {type: string}
      required: [id]
    request:
      path: /items/{{id}}
