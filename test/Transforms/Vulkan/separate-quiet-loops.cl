// RUN: %ir --target-env=vulkan1.3 -Xclang -disable-O0-optnone -fno-discard-value-names %s \
// RUN:   | gpucc-opt vulkan-assign-bindings,vulkan-lower-builtins,vulkan-separate-quiet-loops,'function(print<loops>)' \
// RUN:     --target-env=vulkan1.3 2>&1 | FileCheck %s --implicit-check-not='Loop at'

// CHECK-LABEL: function 'mixed'
// CHECK-NEXT: Loop at depth 1 containing: {{.*}}%loud
// CHECK-NEXT: Loop at depth 2 containing: {{%header[^,]*,%if.then[^,]*$}}
kernel void mixed(volatile global int *x) {
header:
  if (*x == 0)
    goto header;
  if (*x == 1)
    return;
loud:
  barrier(CLK_GLOBAL_MEM_FENCE);
  goto header;
}

// CHECK-LABEL: function 'all_quiet'
// CHECK-NEXT: Loop at depth 1
kernel void all_quiet(volatile global int *x) {
header:
  if (*x == 0)
    goto header;
  if (*x == 1)
    goto header;
}
