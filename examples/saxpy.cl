// y = a * x + y
//
//   gpucc run examples/saxpy.cl --global 4 a=2.5 x=1,2,3,4 y=10,20,30,40
kernel void saxpy(float a, global const float *x, global float *y) {
  size_t i = get_global_id(0);
  y[i] = a * x[i] + y[i];
}
