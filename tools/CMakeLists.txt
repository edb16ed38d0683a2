gpucc_program(gpucc STATIC SOURCES gpucc/Main.cpp)
gpucc_program(gpucc-shared SHARED SOURCES gpucc/Main.cpp)
add_dependencies(gpucc gpucc-shared)

# The symbols of Clang and LLVM are left for the program that loads the plugin to supply.
add_library(gpucc-plugin MODULE plugin/Plugin.cpp)
target_link_libraries(gpucc-plugin PRIVATE gpuccCodeGen gpuccTransforms)
target_link_options(gpucc-plugin PRIVATE LINKER:--gc-sections,--as-needed,--exclude-libs,ALL)
