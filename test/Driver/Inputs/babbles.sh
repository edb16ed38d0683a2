#!/bin/sh
# A translator that writes no SPIR-V.
echo nonsense
