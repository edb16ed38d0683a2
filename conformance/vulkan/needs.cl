// Each part is a module that needs some of Vulkan's optional features.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#ifdef BUFFER_ATOMICS
kernel void k(global long *sum) { atom_add(sum, 3); }
#endif

#ifdef LOCAL_ATOMICS
kernel void k(global long *out) {
  local long sum;
  *out = atom_add(&sum, 3);
}
#endif

#ifdef NARROW
kernel void k(global char *c, global short *s, global half *h) {
  c[0] /= c[1];
  s[0] /= s[1];
  h[0] *= h[1];
}
#endif

#ifdef SUB_GROUPS
kernel void k(global long *n, global double *d) {
  n[0] = sub_group_reduce_add(n[1]);
  d[0] = sub_group_shuffle(d[1], 2);
}
#endif

#ifdef SIZES
kernel void free_size(global int *n) { *n = get_local_size(0); }
__attribute__((reqd_work_group_size(8, 1, 1))) kernel void fixed_size(global int *n) { *n = 1; }
#endif

#ifdef IMAGES
kernel void k(read_write image2d_t image) {
  write_imagef(image, (int2)0, read_imagef(image, (int2)1));
}
#endif
