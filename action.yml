name: agent-card-lint
description: Lints the A2A agent cards that a change touches, annotates each finding and reports breaking changes.
branding:
  icon: check-square
  color: blue

inputs:
  token:
    description: The token for the GitHub API.
    default: ${{ github.token }}
  files:
    description: Files, folders or globs, one on each line, from the working directory. By default, the config decides.
  search:
    description: How to find cards, by their "names" alone or also by their "content", in code and in any JSON file. By default "content", unless the config says otherwise or lists "files".
  working-directory:
    description: The folder to lint, from the workspace.
    default: .
  config:
    description: The config file, from the working directory. By default, the nearest agent-card-lint.json.
  scope:
    description: Which cards to lint, "changed" or "all".
    default: changed
  fail-on:
    description: The mildest finding that fails the step, "error", "warning" or "never".
    default: error
  only-new:
    description: Whether to fail only on findings that the earlier version of a card did not have.
    default: "false"
  breaking:
    description: What a breaking change does, "warn", "fail" or "off".
    default: warn
  breaking-label:
    description: The pull request label that accepts a deliberate breaking change.
  suggest:
    description: Whether to offer the fixes as suggestions in a review.
    default: "false"
  comment:
    description: Whether to keep the report in one pull request comment.
    default: "false"
  check-run:
    description: Whether to annotate through the Checks API, which has no limit of ten.
    default: "false"
  sarif-file:
    description: Where to write a SARIF 2.1.0 log, from the workspace.
  urls:
    description: Agents or served cards to fetch and lint, one URL on each line. Without "files", no file is linted.
  probe:
    description: Whether to check each card's claims against its running agent, with read-only requests.
    default: "false"
  allow-origins:
    description: The origins that a probe may call besides those of "urls", one on each line.
  headers:
    description: 'Headers for "urls" and the probe, one "Name: value" on each line. Take each value from a secret.'

outputs:
  valid:
    description: Whether every card could be read and has no error, "true" or "false".
  cards:
    description: The number of cards linted.
  errors:
    description: The number of errors.
  warnings:
    description: The number of warnings.
  fixable:
    description: The number of findings that --fix would fix.
  breaking:
    description: The number of breaking changes, accepted ones included.

runs:
  using: node24
  main: dist/index.js
