// What the files of the HIP device library share.
//
// The library is OpenCL C 2.0, so a plain pointer is generic, as in HIP. It is
// built once for SPIR-V and once for all AMD GPUs.

#ifndef GPUCC_DEVICELIB_HIP_LIBRARY_H
#define GPUCC_DEVICELIB_HIP_LIBRARY_H

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL FP_CONTRACT OFF

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define TEXT_(a) #a
#define TEXT(a) TEXT_(a)

/// Defines a function whose name OpenCL C has taken for one of its own.
#define DEFINE(Result, name, parameters)                                       \
  Result JOIN(hip_, name)                                                      \
  parameters __asm__(TEXT(name));                                              \
  Result JOIN(hip_, name)                                                      \
  parameters

unsigned __gpucc_thread_index(unsigned axis);
unsigned __gpucc_block_size(unsigned axis);
unsigned __gpucc_rank(void);
unsigned __gpucc_threads(void);
void __gpucc_barrier_together(void);
void *malloc(size_t bytes);

#endif
