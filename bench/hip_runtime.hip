// HIP beside plain OpenCL. The argument is the OpenCL C source, which the driver
// itself compiles.

#include "opencl_peer.h"

int main(int, char **Arguments) {
  HIP Ours;
  OpenCL Peer(Arguments[1]);
  compare(Ours, Peer, Cases);
}
