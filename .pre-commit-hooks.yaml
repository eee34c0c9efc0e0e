- id: agent-card-lint
  name: agent-card-lint
  description: Lints A2A agent cards. With the argument --fix, it also fixes them.
  language: node
  entry: agent-card-lint
  # A card may be in any of these, and a change to the config, a key set or the SDK's version can make one invalid.
  files: \.(jsonc?|py|[cm]?[jt]s|[jt]sx|go|java|cs|toml|lock|txt|in|cfg|mod)$|(environment|conda|compose|pnpm-)[^/]*\.ya?ml$|(Pip|Docker|Container)file
  # A named file is linted whatever the config says, so the CLI finds the cards itself.
  pass_filenames: false
