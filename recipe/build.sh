#!/usr/bin/env bash
# Builds with the pinned toolchain, so that the package is what the tests have tested. The
# toolchain's files are not copied: the package links to those of its dependencies.
set -euo pipefail

# With the builder's own locale, ccache would find nothing of earlier builds.
unset LC_ALL
./dev install "$PREFIX" --component gpucc

mkdir -p "$PREFIX"/lib/gpucc/{bin,clang}
cd "$PREFIX/lib/gpucc"
ln -s ../../../bin/llvm-spirv-19 bin/llvm-spirv
ln -s ../../clang/19/include clang/include
ln -s ../../clang/19/lib clang/lib
ln -s ../amdgcn/bitcode amdgcn
ln -s ../../etc/OpenCL/vendors vendors
