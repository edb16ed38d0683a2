// RUN: gpucc %s -o %t 2>&1 | %errors %s --check-prefixes=BOOL,SIZE,LARGE
// RUN: gpucc %s -o %t -Wno-kernel-arg-bool -Wno-kernel-args-too-large 2>&1 | %errors %s --check-prefix=SIZE
// RUN: gpucc %s -o %t -Wno-kernel-arg-size-t --offload-arch=gfx90a 2>&1 | %errors %s --check-prefix=BOOL
// RUN: gpucc %s -o %t -w -Werror 2>&1 | count 0
// RUN: %fails gpucc %s -o %t -Werror -Wno-error=kernel-arg-bool -Wno-kernel-args-too-large | %errors %s --check-prefixes=BOOL,ERROR

typedef size_t Span;
struct Node { global struct Node *next; bool on; Span span[2]; };

// BOOL: warnings.cl:[[@LINE+4]]:35: warning: kernel argument 'list' holds a 'bool', {{.*}} [-Wkernel-arg-bool]
// BOOL: warnings.cl:[[@LINE-3]]:46: note: member 'on' is declared here
// SIZE: warnings.cl:[[@LINE+2]]:35: warning: kernel argument 'list' holds a 'size_t', {{.*}} [-Wkernel-arg-size-t]
// ERROR: error: kernel argument 'list' holds a 'size_t', {{.*}} [-Werror,-Wkernel-arg-size-t]
kernel void k(global struct Node *list) {}

// LARGE: :[[@LINE+2]]:13: warning: the arguments of kernel 'large' take 1028 bytes, but the target guarantees only 1024
typedef struct { int v[256]; } Block;
kernel void large(Block b, int n) {}
kernel void justFits(Block b) {}
