id: opensandbox
name: OpenSandbox
description: Run code and commands in isolated containers on your OpenSandbox server, and move files in and out.
type: builtin
category: technical
use_when: Code needs an image of its own, or must run away from this computer and the workspace.
dont_use_when: It can run here on the workspace's files. Use `code_exec` or `shell`.
priority: 40
timeout_seconds: 1800
tested_against: OpenSandbox's descriptions of its lifecycle and execution APIs, for every action. Never a real server.
env_vars:
  - {name: BASE_URL, label: "The server's address, with /v1", placeholder: "http://localhost:8080/v1"}
  - {name: OPEN_SANDBOX_API_KEY, label: "API key, if the server has one", required: false}
  - {name: INGRESS_BASE_URL, label: "The address of its ingress gateway, if it has one", required: false}
credentials_help:
  text: The key is the `api_key` in your server's configuration.
  url: https://github.com/alibaba/OpenSandbox
test: {action: list, arguments: {limit: 1}}
examples:
  - {action: list, description: See which sandboxes run., arguments: {state: Running}}
  - action: create
    description: Make one that can reach only PyPI.
    arguments: {image: "python:3.12", name: trial, minutes: 10, allowed_hosts: [pypi.org, files.pythonhosted.org]}
  - action: write_file
    description: Put a script in it.
    arguments: {sandbox: sbx-1, path: /tmp/sum.py, content: "print(sum(range(10)))\n"}
  - {action: run_command, description: Run the script., arguments: {sandbox: sbx-1, command: python sum.py, workdir: /tmp}}
  - {action: execute_code, description: Evaluate code in an interpreter., arguments: {sandbox: sbx-1, code: 2 ** 10}}
  - {action: read_file, description: Read a result., arguments: {sandbox: sbx-1, path: /tmp/result.txt}}
  - {action: download, description: Keep a chart., arguments: {sandbox: sbx-1, path: /tmp/chart.png, destination: chart.png}}
  - {action: delete, description: Delete the sandbox., arguments: {sandbox: sbx-1}}
