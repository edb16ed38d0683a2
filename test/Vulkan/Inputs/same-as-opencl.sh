#!/bin/sh
# Runs a kernel under Vulkan and on PoCL, and prints the results if they are the same.
set -e
vulkan=$(gpucc run --target-env=vulkan1.3 "$@")
opencl=$(GPUCC_DEVICE="" gpucc run "$@")
if [ "$vulkan" != "$opencl" ]; then
  printf 'Vulkan gives:\n%s\nOpenCL gives:\n%s\n' "$vulkan" "$opencl" >&2
  exit 1
fi
echo "$vulkan"
