// Types that SPIR-V lacks, as arguments, in memory and in arithmetic.

// RUN: gpucc %hip -O0 -S %s -o - | FileCheck %s --check-prefix=TYPES --implicit-check-not=OpExtension
// RUN: %run-levels %hip %s --kernel fields a='{5,2000000,9}' flip=true out=zeros:1 | %exact %s --check-prefix=FIELDS
// RUN: %run-levels %hip %s --kernel wide a='{1,-170141183460469231731687303715884105,7}' out=zeros:1 f=0,1e20 | %exact %s --check-prefix=WIDE
// RUN: %run-levels %hip %s --kernel atomics f=1.5,1.5 n=12 | %exact %s --check-prefix=ATOMICS

// TYPES-NOT: OpFunctionParameter %bool
// TYPES: OpEntryPoint

struct Bits { unsigned kind : 3; unsigned index : 21; char tail; };
// FIELDS: out = {0,2000005,-9}
extern "C" __global__ void fields(Bits a, bool flip, Bits *out) {
  out->index = a.index + a.kind;
  out->tail = flip ? -a.tail : a.tail;
}

struct Key { char tag; _BitInt(128) key; int count; };
// WIDE: out = {1,-24305883351495604533098186245126300,-5}
// WIDE: f = -1.7014118346046924e+35 1e+20
extern "C" __global__ void wide(Key a, Key *out, double *f) {
  out->tag = (a.key >> 120 == -1) + (Key{0, decltype(a.key)(f[1])}.key % 100000000000 != 0);
  out->key = a.key / a.count;
  out->count = a.key % a.count;
  f[0] = a.key;
}

// ATOMICS: f = 4 0.25
// ATOMICS: n = -9
extern "C" __global__ void atomics(float *f, int *n) {
  __hip_atomic_fetch_add(f, 2.5f, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  __hip_atomic_fetch_min(f + 1, 0.25f, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  __atomic_fetch_nand(n, 10, __ATOMIC_RELAXED);
}
