id: notebook
name: Notebook
description: Reads and adds notes in an account that needs a sign-in.
added_by: CEO
type: langchain_module
sprite: desk_equipment
oauth:
  service_name: notebook
  authorize_url: https://notebook.example/authorize
  token_url: https://notebook.example/token
  scopes: notes.read notes.write
  client_id_env: NOTEBOOK_CLIENT_ID
  client_secret_env: NOTEBOOK_CLIENT_SECRET
env_vars:
  - name: NOTEBOOK_URL
    label: API address
    secret: false
