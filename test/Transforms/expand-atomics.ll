; RUN: gpucc-opt expand-atomics %s | FileCheck %s

; CHECK-LABEL: @float(
; CHECK: load atomic i32, ptr %p syncscope("workgroup") monotonic
; CHECK: [[SUM:%.*]] = fadd float %{{.*}}, %x
; CHECK: [[BITS:%.*]] = bitcast float [[SUM]] to i32
; CHECK: cmpxchg ptr %p, i32 %{{.*}}, i32 [[BITS]] syncscope("workgroup") acq_rel acquire
define float @float(ptr %p, float %x) {
  %old = atomicrmw fadd ptr %p, float %x syncscope("workgroup") acq_rel
  ret float %old
}

; CHECK-LABEL: @others(
; CHECK: atomicrmw add
; CHECK: load atomic i64
; CHECK: store atomic i64
; CHECK: cmpxchg ptr %p, i64 0, i64
define void @others(ptr %p) {
  %a = atomicrmw add ptr %p, i32 1 monotonic
  %q = load atomic ptr, ptr %p monotonic, align 8
  store atomic ptr %q, ptr %p monotonic, align 8
  %b = cmpxchg ptr %p, ptr null, ptr %q monotonic monotonic
  ret void
}

; CHECK-LABEL: @stronger_failure(
; CHECK: cmpxchg ptr %p, i32 0, i32 1 acquire acquire
; CHECK: cmpxchg ptr %p, i32 0, i32 1 acq_rel acquire
define void @stronger_failure(ptr %p) {
  %a = cmpxchg ptr %p, i32 0, i32 1 monotonic acquire
  %b = cmpxchg ptr %p, i32 0, i32 1 release acquire
  ret void
}
