; RUN: %fails gpucc-opt vulkan-check-instructions %s | %errors %s

; CHECK: error: in 'wrong': Vulkan has no inline assembly
; CHECK: error: in 'wrong': Vulkan has no indirect calls
; CHECK: error: in 'wrong': Vulkan has no arrays whose length is known only at run time
; CHECK: error: in 'wrong': Vulkan has no type like
define void @wrong(ptr %f, i32 %n) {
  call void asm "", ""()
  call void %f()
  %array = alloca i32, i32 %n
  %quad = sitofp i32 %n to fp128
  ret void
}

define void @right(i32 %n) {
  %array = alloca i32, i32 4
  %half = sitofp i32 %n to half
  call void @wrong(ptr null, i32 %n)
  ret void
}
