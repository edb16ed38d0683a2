"""Kernels as Vulkan shaders, beside the same algorithms in GLSL."""
