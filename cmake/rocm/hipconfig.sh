#!/bin/sh
# Answers what builds ask of ROCm's hipconfig, for gpucc.
set -eu
root=$(dirname "$(dirname "$(readlink -f "$0")")")

answer() {
  case $1 in
  -v | --version) printf %s '@GPUCC_HIP_VERSION@' ;;
  -p | --path | -R | --rocmpath) printf %s "$root" ;;
  -l | --hipclangpath) printf %s "$root/bin" ;;
  -P | --platform) printf amd ;;
  -c | --compiler) printf clang ;;
  -r | --runtime) printf rocclr ;;
  -C | --cpp_config) printf %s " -D__HIP_PLATFORM_AMD__= -I$root/include" ;;
  -n | --newline) echo ;;
  -f | --full)
    for flag in version path platform compiler runtime cpp_config; do
      echo "$flag: $(answer "--$flag")"
    done
    ;;
  *)
    echo "hipconfig: error: unknown flag '$1'; --full shows the known ones" >&2
    exit 1
    ;;
  esac
}

[ $# -gt 0 ] || set -- --full
for each; do
  answer "$each"
done
