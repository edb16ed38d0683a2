// One step of free fall. A float3 takes 16 bytes, so `mass` is not where a host struct of four
// floats would put it. The generated header has it right:
//
//   gpucc abi examples/particles.cl --format=header
//   gpucc run examples/particles.cl --global 1 dt=0.5 particles='{{0,10,0},{1,0,0},2}'
typedef struct {
  float3 position, velocity;
  float mass;
} Particle;

kernel void fall(global Particle *particles, float dt) {
  global Particle *p = &particles[get_global_id(0)];
  p->velocity.y -= 9.81f * dt;
  p->position += p->velocity * dt;
}
