#!/usr/bin/env bash
# Prints the functions of the gpucc in $1 that small compiles run, for the linker to put side by
# side: those that SPIR-V needs, then the others of AMDGPU, then those of Vulkan.
set -euo pipefail
export LC_ALL=C

gpucc=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

llvm-nm --defined-only --just-symbol-name "$gpucc" | sort -u >left
for target in --target=spirv64 --offload-arch=gfx90a --target-env=vulkan1.3; do
  for source in examples/particles.cl test/Values/memory.cl test/Values/restrict.cl \
    test/Values/reduction.cl test/GPU/short-forms.cl bench/kernel_time.cl; do
    valgrind --quiet --tool=callgrind --demangle=no --compress-strings=no --separate-recs=1 \
      "$gpucc" -w "$target" "$root/$source" -o module
  done
  sed -n 's/^fn=//p' callgrind.out.* | sort -u >ran
  comm -12 left ran
  comm -23 left ran >rest
  mv rest left
done
