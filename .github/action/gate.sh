#!/usr/bin/env bash
# Sums up how $PROJECT has changed since it parted from $BASE, and fails on what that has broken.
set -euo pipefail
cd "$PROJECT"
[ -n "$BASE" ] || exec sceneskim check --format github

# Changes are no failure. The check runs even if they could not be told.
told=0
sceneskim diff --rev="$BASE...HEAD" --project . --format markdown >>"$GITHUB_STEP_SUMMARY" || told=$?
sceneskim check --since="$BASE..." --format github
[ $told -le 1 ] || exit $told
