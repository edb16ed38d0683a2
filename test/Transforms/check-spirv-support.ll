; RUN: %fails gpucc-opt check-spirv-support %s | %errors %s

; CHECK: error: in 'wrong': SPIR-V has no indirect calls
; CHECK: error: in 'wrong': SPIR-V has no arrays whose length is known only at run time
; CHECK: error: in 'wrong': SPIR-V cannot convert a pointer between these address spaces
; CHECK: error: in 'wrong': SPIR-V has no type like
; CHECK: error: in 'wrong': SPIR-V has no recursion, and this call to 'wrong' is recursive
define void @wrong(ptr %p, i32 %n) {
  call void %p()
  %array = alloca i32, i32 %n
  %local = addrspacecast ptr %p to ptr addrspace(3)
  %odd = zext i32 %n to i33
  call void @wrong(ptr %p, i32 %n)
  ret void
}

define void @right(ptr %p, float %x) {
  %array = alloca i32, i32 4
  %generic = addrspacecast ptr %p to ptr addrspace(4)
  call float @llvm.sqrt(float %x)
  ret void
}
