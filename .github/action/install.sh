#!/usr/bin/env bash
# Puts the command of the release $VERSION, from below $RELEASES, on the PATH of later steps.
set -euo pipefail

case $RUNNER_OS-$RUNNER_ARCH in
Windows-*) archive=sceneskim-x86_64-pc-windows-msvc.zip ;;
macOS-ARM64) archive=sceneskim-aarch64-apple-darwin.tar.gz ;;
macOS-X64) archive=sceneskim-x86_64-apple-darwin.tar.gz ;;
Linux-ARM64) archive=sceneskim-aarch64-unknown-linux-gnu.tar.gz ;;
Linux-X64) archive=sceneskim-x86_64-unknown-linux-gnu.tar.gz ;;
*) echo "::error::no release is for $RUNNER_OS on $RUNNER_ARCH; use cargo install" && exit 2 ;;
esac
tag=${VERSION:-v$(sed -n 's/^version = "\(.*\)".*/\1/p' "$GITHUB_ACTION_PATH/Cargo.toml")}

folder=$RUNNER_TEMP/sceneskim
mkdir -p "$folder"
cd "$folder"
for file in "$archive" "$archive.sha256"; do
    curl --fail --silent --show-error --location --retry 3 --output "$file" "$RELEASES/$tag/$file"
done
if [ "$(openssl dgst -sha256 -r "$archive" | cut -c-64)" != "$(head -c 64 "$archive.sha256")" ]; then
    echo "::error::$archive does not have its checksum; run the job again" && exit 2
fi
case $archive in
*.zip) unzip -qo "$archive" ;;
*) tar -xzf "$archive" --strip-components=1 ;;
esac
echo "$folder" >>"$GITHUB_PATH"
