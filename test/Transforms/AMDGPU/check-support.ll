; RUN: %fails gpucc-opt amd-check-support %s | %errors %s

; CHECK: error: in 'wrong': AMDGPU has no equivalent of 'llvm.frameaddress.p0'
; CHECK: error: in 'wrong': AMDGPU has no arithmetic for floats of more than 64 bits
; CHECK: error: in 'wrong': AMDGPU has no atomics of more than 64 bits
define void @wrong(ptr %p, fp128 %x) {
  call ptr @llvm.frameaddress(i32 0)
  fadd fp128 %x, %x
  store atomic i128 0, ptr %p monotonic, align 16
  ret void
}

define void @right(ptr %p, fp128 %x) {
  %size = call fp128 @llvm.fabs(fp128 %x)
  store fp128 %size, ptr %p
  store atomic i64 0, ptr %p monotonic, align 8
  ret void
}
