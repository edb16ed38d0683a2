; RUN: gpucc-opt narrow-event-pointers %s | FileCheck %s --implicit-check-not=addrspacecast

; CHECK: call spir_func void @_Z17wait_group_eventsiP9ocl_event(i32 1, ptr %event)
declare spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32, ptr addrspace(4))
define void @f(ptr %event) {
  %generic = addrspacecast ptr %event to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 1, ptr addrspace(4) %generic)
  ret void
}
