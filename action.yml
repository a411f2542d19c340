name: sceneskim
description: Sums up what a pull request changes in Unity's scenes and prefabs, and fails on what it breaks

inputs:
  project:
    description: The folder that holds Assets
    default: .
  base:
    description: The revision that the change is compared with. Without one, the whole project is checked.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || '' }}
  gate:
    description: With false, the command is only installed
    default: "true"
  version:
    description: The tag of a release. The default is the version of this action.
    default: ""

runs:
  using: composite
  steps:
    - name: Install sceneskim
      shell: bash
      env:
        RELEASES: ${{ github.server_url }}/${{ github.action_repository || github.repository }}/releases/download
        VERSION: ${{ inputs.version }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/install.sh"
    - name: Check the change
      if: inputs.gate == 'true'
      shell: bash
      env:
        PROJECT: ${{ inputs.project }}
        BASE: ${{ inputs.base }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/gate.sh"
