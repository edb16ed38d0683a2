// A block of built-ins, of which only some are used.
#version 460
layout(location = 0) in vec3 position;
void main() {
  gl_Position = vec4(position, gl_BaseVertex);
}
