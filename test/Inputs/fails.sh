#!/bin/sh
# Runs a command that has to end with status 1, and prints its messages.
"$@" 2>&1
status=$?
[ $status = 1 ] || echo "the status is $status, not 1" >&2
[ $status = 1 ]
