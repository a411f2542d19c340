- id: sceneskim-check
  name: sceneskim check
  description: Find damage, broken references and missing scripts in Unity's files
  language: rust
  entry: sceneskim check --force-exclude
  # Any file may be an asset that lacks its .meta file. The command picks those that it reads.
  files: ''
  # One process scans the project once, and uses every core.
  require_serial: true

- id: sceneskim-check-installed
  name: sceneskim check
  description: The same, with the sceneskim that is on the PATH
  language: system
  entry: sceneskim check --force-exclude
  files: ''
  require_serial: true
