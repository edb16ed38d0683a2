// Cooperative matrices, and a non-semantic instruction set.
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_debug_printf : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float values[]; };
void main() {
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> m;
  coopMatLoad(m, values, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  coopMatStore(m + m, values, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  debugPrintfEXT("%f", values[0]);
}
