#!/bin/sh
# Runs one work-item at -O0, -O2 and -O3, and prints the results if they are the same.
set -e
unoptimized=$(gpucc run -O0 --global 1 "$@")
for level in -O2 -O3; do
  optimized=$(gpucc run $level --global 1 "$@")
  if [ "$unoptimized" != "$optimized" ]; then
    printf -- '-O0 gives:\n%s\n%s gives:\n%s\n' "$unoptimized" $level "$optimized" >&2
    exit 1
  fi
done
echo "$optimized"
