// Each kernel makes one faulty access, in work-item 3. The comment on that line is the report.

// RUN: %python %S/Inputs/reports.py %s gpucc run -fsanitize=address -cl-std=CL2.0 -O2

#define K(name) kernel void name(global int *in, global int *out, local int *tmp, int n)
#define ID (int)get_global_id(0)

K(buffer_write) { out[ID + 1] = 1; } // writes 4 bytes at offset 16 of the buffer 'out', which has 16 bytes
K(buffer_read) { out[ID] = in[2 - ID]; } // reads 4 bytes at offset -4 of the buffer 'in', which has 32 bytes
K(far) { out[ID / 3 * 4000000000L] = 1; } // writes 4 bytes at offset 16000000000 of the buffer 'out'
K(straddling) { ((global long *)out)[0] = ID == 3 ? *(global long *)((global char *)in + 28) : 0; } // reads 8 bytes at offset 28 of the buffer 'in'

K(local_argument) {
  tmp[ID + 1] = ID; // writes 4 bytes at offset 16 of the local array 'tmp', which has 16 bytes
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = tmp[ID | 1];
}

K(local_array) {
  local int tile[2][2], next[4];
  tile[ID / 2][ID % 2] = next[ID] = ID;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = tile[1][ID / 3 * 2] + next[0]; // reads 4 bytes at offset 16 of the local array 'tile', which has 16 bytes
}

K(private_array) {
  int own[3] = {1, 2, 3};
  out[ID] = own[ID]; // reads 4 bytes at offset 12 of the private array 'own', which has 12 bytes
}

K(constant_index) {
  int own[3] = {1, 2, 3}, *p = own;
  if (ID == 3)
    p[3] = 1; // writes 4 bytes at offset 12 of the private array 'own'
  out[ID] = own[0];
}

constant short table[3] = {1, 2, 3};
K(constant_table) { out[ID] = table[ID]; } // reads 2 bytes at offset 6 of the constant array 'table', which has 6 bytes

__attribute__((noinline)) int get(const int *from, int at) {
  return from[at]; // in_callee reads 4 bytes at offset 32 of the buffer 'in'
}
K(in_callee) { out[ID] = get(in, ID + 5); }

K(chosen) { (ID & 1 ? out : in)[ID * ID / 2] = 1; } // writes 4 bytes at offset 16 of the buffer 'out'

K(walking) {
  global int *p = in;
  while (ID == 3 && *p != -1) // reads 4 bytes at offset 32 of the buffer 'in'
    ++p;
  out[ID] = p - in;
}

K(from_memory) {
  global int *both[2] = {in, out};
  both[n][ID + 1] = 1; // writes 4 bytes at offset 16 of the buffer 'out'
}

typedef struct { int a, b, c; } Three;
K(copy) { Three t = ((global Three *)in)[ID * 2 / 3]; out[ID] = t.a + t.c; } // reads 12 bytes at offset 24 of the buffer 'in'
K(vector_load) { out[ID] = vload3(ID * 2 / 3, in).x; } // reads 12 bytes at offset 24 of the buffer 'in'
K(vector_store) { vstore_half4((float4)1, ID * 2 / 3, (global half *)out); } // writes 8 bytes at offset 16 of the buffer 'out'
K(atomic) { atomic_inc(&out[ID + 1]); } // writes 4 bytes at offset 16 of the buffer 'out'
K(second_result) { in[ID] = frexp(8.0f, out + ID + 1); } // writes 4 bytes at offset 16 of the buffer 'out'

K(group_copy) {
  event_t done = async_work_group_copy(tmp, in, n + 4, 0); // any writes 20 bytes at offset 0 of the local array 'tmp'
  wait_group_events(1, &done);
}
