id: ci_cd
name: CI/CD Pipelines
description: Follow, trigger, retry and cancel GitHub Actions runs and GitLab pipelines, and fetch their logs and artifacts.
type: builtin
category: devops
use_when: You need to know whether a build passed or why it failed, or to start a build or a deployment.
dont_use_when: You need a repository's code, issues or pull requests, which `github` has.
priority: 50
timeout_seconds: 1800
tested_against: GitHub's OpenAPI description, and the requests of python-gitlab, for every action. Never GitHub or GitLab itself.
base_url: https://api.github.com
env_vars:
  - {name: GITHUB_TOKEN, label: GitHub token, placeholder: github_pat_…, unless_set: GITLAB_TOKEN}
  - {name: GITLAB_TOKEN, label: GitLab token, placeholder: glpat-…, required: false}
  - {name: GITLAB_BASE_URL, label: GitLab's address, default: "https://gitlab.com"}
credentials_help:
  text: >-
    Give either token, or both. GitHub's needs Actions (read and write) and Contents (read). GitLab's needs the scope
    api, or read_api if nothing is to be started or cancelled.
  url: https://github.com/settings/personal-access-tokens/new
test: {action: whoami}
examples:
  - {action: whoami, description: See whose accounts they are., arguments: {}}
  - {action: workflows, description: Find a workflow to trigger., arguments: {project: acme/shop}}
  - {action: runs, description: Find the builds that failed., arguments: {project: acme/shop, branch: main, status: failed}}
  - {action: status, description: See which job failed., arguments: {project: acme/shop, run: 41}}
  - {action: logs, description: Read its errors., arguments: {project: acme/shop, job: 7, contains: error}}
  - {action: artifacts, description: See what a run made., arguments: {project: acme/shop, run: 41}}
  - {action: download_artifact, description: Fetch a report., arguments: {project: acme/shop, artifact: 9, destination: coverage.zip}}
  - action: trigger
    description: Deploy to staging.
    arguments: {project: acme/shop, workflow: deploy.yml, ref: main, inputs: {environment: staging}}
  - {action: cancel, description: Stop a run., arguments: {project: acme/shop, run: 42}}
  - {action: retry, description: Run the failed jobs again., arguments: {project: acme/shop, run: 41}}
