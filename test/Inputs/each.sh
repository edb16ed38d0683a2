#!/bin/sh
# usage: each.sh 'ARGUMENT...' COMMAND...
# Runs a command with each of the arguments in turn.
set -e
choices=$1
shift
for choice in $choices; do
  "$@" "$choice"
done
