// Each kernel runs as one group of four work-items, on n = 1 2 3 4. The device's profile decides
// which exist. Intel's runtime gives a module's kernel sub-groups only if it calls a function that it
// knows for one, such as get_sub_group_local_id.

#define K(name, ...) kernel void name(global int *n, ##__VA_ARGS__)
#define ID get_local_id(0)
#define ME n[ID]

#ifdef __opencl_c_work_group_collective_functions
// gives 30 31 33 36
K(work_group) { ME = work_group_scan_exclusive_add(ME) + 10 * work_group_broadcast(ME, 2); }
#endif

#ifdef cl_khr_subgroup_non_uniform_vote
// gives 1 1 0 1
K(vote) { if (ID) ME = sub_group_elect() + (ID == 3) * sub_group_non_uniform_any(ME == 2); }
#endif

#ifdef cl_khr_subgroup_non_uniform_arithmetic
// gives 1 2 6 24
K(arithmetic) { n[get_sub_group_local_id()] = sub_group_non_uniform_scan_inclusive_mul(ME); }
#endif

#ifdef cl_khr_subgroup_clustered_reduce
// gives 3 3 7 7
K(clustered) { ME = sub_group_clustered_reduce_add(ME, 2); }
#endif

#if defined(cl_khr_subgroup_ballot) && defined(cl_khr_subgroup_shuffle)
// gives 3 3 3 3
K(broadcast) { ME = sub_group_non_uniform_broadcast((int2)(0, ME), n[1]).y; }
#endif

#ifdef cl_intel_subgroups
// gives 4 3 2 1
K(intel) { ME = intel_sub_group_shuffle(ME, 3 - ID); }
#endif

// PoCL reports the first of these, but has no sums of shorts.
#if defined(cl_intel_subgroups_short) && defined(cl_khr_subgroup_extended_types)
// gives 1 3 6 10
K(intel_short) { ME = intel_sub_group_scan_inclusive_add((short)ME); }
#endif

#ifdef cl_khr_integer_dot_product
// gives -2 -8 -18 -32
K(dot_product) { ME = dot((char4)(ME), (char4)(-ME, 0, 0, -ME)); }
#endif

#ifdef cl_khr_extended_bit_ops
// gives 128 64 192 32
K(bits) { ME = bit_reverse((uchar)ME); }
#endif

#ifdef __opencl_c_kernel_clock_scope_device
// gives 1 1 1 1
K(clock) { ulong before = clock_read_device(); ME = before != 0 && clock_read_device() >= before; }
#endif

#ifdef __opencl_c_ext_fp32_local_atomic_add
// gives 5 5 5 5
K(float_atomic) {
  local atomic_float sum;
  if (!ID) atomic_init(&sum, 0.0f);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_add(&sum, 0.5f * ME);
  barrier(CLK_LOCAL_MEM_FENCE);
  ME = atomic_load(&sum);
}
#endif

#ifdef __opencl_c_pipes
// gives 0 2 3 4
K(pipe_in, write_only pipe int out) { int packet = 42; if (!ID) ME = write_pipe(out, &packet); }
// gives 42 2 3 4
K(pipe_out, read_only pipe int in) { if (!ID) read_pipe(in, n); }
#endif

#ifdef __opencl_c_device_enqueue
// gives 11 12 3 4
K(enqueue) {
  if (!ID)
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(2), ^{ n[get_global_id(0)] += 10; });
}
#endif

#ifdef cl_khr_subgroup_rotate
// gives 2 1 4 3
K(rotation) { n[get_sub_group_local_id()] = sub_group_clustered_rotate(ME, 1, 2); }
#endif
