#!/bin/sh
# usage: passes.sh SOURCE PROGRAM FLAG...
# Builds a self-checking program with each flag in turn, and runs it.
source=$1 program=$2
shift 2
for flag; do
  gpucc -Wall -Werror "$flag" "$source" -o "$program" || exit 1
  "$program" >"$program.out"
  status=$?
  cat "$program.out"
  [ $status = 0 ] && [ "$(tail -n 1 "$program.out")" = passed ] || exit 1
done
