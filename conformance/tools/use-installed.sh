#!/bin/sh
# Uses each part of the installation in $1, from an empty folder.
set -eux
examples=$1/share/doc/gpucc/examples

gpucc "$examples/saxpy.cl" -o saxpy.spv
gpucc run saxpy.spv --global 2 a=2.5 x=1,2 y=10,20 | grep -x 'y = 12.5 25'
gpucc --target-env=vulkan1.2 "$examples/saxpy.cl" -o shader.spv
gpucc --offload-arch=gfx90a "$examples/saxpy.cl"
gpucc --offload-arch=gfx90a -c "$examples/saxpy.hip"
gpucc "$examples/saxpy.hip" -o app
./app
gpucc -fsanitize=address "$examples/reduce.hip" -o checked
./checked
gpucc --device-profile=apple-m1 "$examples/saxpy.cl" -o shader.spv
gpucc -fplugin="$1/lib/libgpucc-plugin.so" --version
g++ -std=c++17 -I"$1/include" "$examples/api/compile.cpp" -o compile -lgpucc -L"$1/lib" \
  -L"$1/lib/gpucc/lib" -Wl,-rpath,"$1/lib/gpucc/lib:$1/lib"
./compile | grep -x 'value is at 8'
for file in lib/libgpucc-plugin.so lib/cmake/gpucc/gpuccConfig.cmake share/man/man1/gpucc.1 \
  lib/cmake/gpucc/editors/CMakeLists.txt share/gpucc/editor/opencl.h \
  share/bash-completion/completions/gpucc share/doc/gpucc/LICENSE; do
  test -s "$1/$file"
done
