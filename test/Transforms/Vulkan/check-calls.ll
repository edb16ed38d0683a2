; RUN: %fails gpucc-opt vulkan-check-calls %s | %errors %s

; CHECK: error: in 'again': Vulkan has no recursion, and this call to 'again' is recursive
define void @again() {
  call void @again()
  ret void
}

define void @outside_the_cycle() {
  call void @again()
  call void @leaf()
  ret void
}

define void @leaf() { ret void }

; CHECK: error: in 'jumps': Vulkan has no computed goto
define void @jumps(ptr %to) {
  indirectbr ptr %to, [label %exit]
exit:
  ret void
}
