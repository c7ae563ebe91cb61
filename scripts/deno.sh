#!/usr/bin/env bash
# Runs the pinned Deno, which it installs from npm into .toolchain/ on first use.
set -euo pipefail
version=2.9.10
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
toolchain="$root/.toolchain"
deno="$toolchain/deno-$version/deno"
export DENO_DIR="$toolchain/cache" DENO_NO_UPDATE_CHECK=1

if [[ ! -x $deno ]]; then
  if ! command -v npm >/dev/null; then
    echo "Cannot install Deno $version: npm is not on PATH (it comes with Node.js)" >&2
    exit 1
  fi
  echo "Installing deno-$version into .toolchain/" >&2
  mkdir -p "${deno%/*}"
  temporary_directory=$(mktemp -d "$toolchain/draft-XXXXXX")
  trap 'rm -rf "$temporary_directory"' EXIT
  # The program is in a package for this platform, so no install script has to run.
  npm install --prefix "$temporary_directory" --ignore-scripts --include=optional --no-audit --loglevel=error \
    --no-update-notifier "deno@$version" </dev/null >/dev/null
  mv -f "$temporary_directory"/node_modules/@deno/*/deno* "${deno%/*}/"
  rm -rf "$temporary_directory"
fi

if [[ ! -f $toolchain/source || $root/deno.json -nt $toolchain/source ]] ||
  [[ -n ${AGENT_SEC_SOURCE:-} && $AGENT_SEC_SOURCE != "$(<"$toolchain/source")" ]]; then
  "$deno" run -A -q "$root/scripts/mirror/select_source.ts" </dev/null
fi

exec "$deno" "$@"
