#!/bin/sh
# Runs one work-item at -O0 and at -O2, and prints the results if they are the same.
set -e
unoptimized=$(gpucc run -O0 --global 1 "$@")
optimized=$(gpucc run -O2 --global 1 "$@")
if [ "$unoptimized" != "$optimized" ]; then
  printf -- '-O0 gives:\n%s\n-O2 gives:\n%s\n' "$unoptimized" "$optimized" >&2
  exit 1
fi
echo "$optimized"
