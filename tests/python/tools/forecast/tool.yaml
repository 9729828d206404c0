id: forecast
name: Forecast
description: Weather from a service that takes an API key.
added_by: CEO
type: langchain_module
env_vars:
  - name: FORECAST_URL
    label: API address
    secret: false
    required: false
  - name: FORECAST_API_KEY
    label: API key
    secret: true
    placeholder: fk-...
    required: false
