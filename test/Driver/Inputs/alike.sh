#!/bin/sh
# Compiles for a device in four ways: with the cache as it is, with it filled, with it off, and with
# no precompiled header. They have to agree in everything, which is then printed.
export XDG_CACHE_HOME="$PWD/cache"
compile() {
  rm -f out.ll out.d
  gpucc --cuda-device-only -nogpuinc -include keywords.h -S -emit-llvm -MD -o out.ll "$@" 2>&1
  echo "status $?"
  [ ! -f out.ll ] || cat out.ll out.d
}
compile "$@" >first
compile "$@" >second
GPUCC_CACHE_SIZE=0 compile "$@" >off
compile "$@" -Xclang -header-include-file -Xclang /dev/null >parsed
for other in second off parsed; do
  diff first $other >&2 || exit 1
done
cat first
