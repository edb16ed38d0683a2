// Replaces the first of each work-group's numbers by their sum, times a factor.

kernel void sum(global float *numbers, local float *part, float factor) {
  size_t me = get_local_id(0);
  part[me] = numbers[get_global_id(0)];
  for (size_t step = get_local_size(0) / 2; step; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < step)
      part[me] += part[me + step];
  }
  if (me == 0)
    numbers[get_global_id(0)] = factor * part[0];
}
