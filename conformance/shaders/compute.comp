// Specialisation constants, shared memory, structured loops, matrices and a runtime array.
#version 450
layout(local_size_x_id = 0, local_size_y = 2) in;
layout(constant_id = 1) const int rounds = 3;
layout(constant_id = 2) const float gain = 1.5;
const int twice = 2 * rounds;
layout(set = 1, binding = 2) buffer Data { uint count; vec4 values[]; } data;
layout(push_constant) uniform Push { mat4 transform; } push;
shared float partial[twice];
void main() {
  for (int i = 0; i < twice; i++) {
    switch (i) { case 0: case 1: continue; default: partial[i] = gain * i; }
  }
  barrier();
  data.values[atomicAdd(data.count, 1)] = push.transform * vec4(sin(partial[twice - 1]));
}
