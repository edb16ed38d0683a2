// Sampled and storage images, queries, derivatives and discard.
#version 450
layout(binding = 0) uniform samplerCubeArray sky;
layout(binding = 1) uniform writeonly image1D line;
layout(binding = 2, rg16f) uniform image2D plane;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 colour;
void main() {
  if (at.x < 0) discard;
  colour = texture(sky, at) + dFdxFine(at) + imageLoad(plane, imageSize(plane) - 1);
  imageStore(line, 0, colour);
}
