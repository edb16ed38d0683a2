#!/bin/sh
# A translator that is killed.
echo last words >&2
kill -9 $$
