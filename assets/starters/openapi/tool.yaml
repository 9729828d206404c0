# If the service has an OpenAPI document, `toolroom tools add DOCUMENT` writes this file for you.
name: OpenAPI
description: Gets an item from a web API, with each GET counted as a read.
type: openapi
base_url: https://api.example.com/v1

env_vars:
  - {name: API_KEY, label: API key}
auth: {type: bearer, token: API_KEY}

actions:
  get_item:
    description: Get one item.
    parameters:
      properties:
        id: {type: string}
      required: [id]
    request:
      path: /items/{{id}}
