#!/bin/sh
# CMake and Makefiles ask this for the architectures to build for, when the user names none.
echo generic
