project('p', 'cpp', default_options: ['cpp_std=c++17', 'warning_level=2'])
compiler = meson.get_compiler('cpp')
assert(compiler.get_id() == 'clang' and compiler.version().version_compare('>=19'))
assert(compiler.has_header('hip/hip_runtime.h'))

add_languages('c', native: false)
kernels = shared_library('kernels', 'kernels.cc')
executable('app', 'main.c', link_with: kernels, dependencies: dependency('hip', method: 'cmake', modules: 'hip::host'))
