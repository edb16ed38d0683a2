#!/bin/sh
# Edits what a HIP compile reads, and checks after each edit that ccache misses, and then hits.
# The storage is local, unless the environment names a remote one.
set -eu
# Files that are this new would keep ccache from its direct mode.
export CCACHE_DIR="$PWD/cache" CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime

cat >app.hip <<'END'
#ifdef __HIP_DEVICE_COMPILE__
#include "device.h"
#else
#include "host.h"
#endif
__attribute__((device)) double value = VALUE;
int onHost() { return VALUE; }
END
echo '#define VALUE 1' | tee device.h >host.h
gpucc devices --api=opencl --format=json -o profile.json
flags='-nogpuinc --device-profile=profile.json -c app.hip'

# shellcheck disable=SC2086
expect() {
  ccache --zero-stats >/dev/null
  rm -f app.o app.d
  ccache gpucc $flags -MD
  if ! ccache --print-stats | grep -qx "$1.1"; then
    echo "$2: there was no $1" >&2
    exit 1
  fi
  for file in device.h host.h profile.json; do grep -q $file app.d; done
  gpucc $flags -o fresh.o
  cmp app.o fresh.o
}
changed() {
  expect cache_miss "$1"
  expect direct_cache_hit "$1, again"
}

changed 'an empty cache'
echo '#define VALUE 2' >device.h
changed "a header that only the device includes"
echo '#define VALUE 3' >host.h
changed "a header that only the host includes"
sed -i 's/"maxArgumentBytes": /&1/' profile.json
changed 'the device profile'
echo '// A comment.' >>app.hip
expect preprocessed_cache_hit 'a comment'
flags="$flags --abi=fast"
changed 'a flag'
