# The fuzzer has its own, instrumented, copy of the code under test. ./dev conformance builds it.

set(fuzzed
  lib/AMDGPU/CodeObject.cpp
  lib/Builtins/Catalogue.cpp
  lib/Launcher/NumPy.cpp
  lib/Launcher/Values.cpp
  lib/Device/Profile.cpp
  lib/Device/Vulkan/KhronosProfiles.cpp
  lib/Driver/Options.cpp
  lib/Driver/Targets/Table.cpp
  lib/Offload/Bundle.cpp
  lib/Offload/Format.cpp
  lib/Offload/Manifest.cpp
  lib/Support/Text.cpp
  runtime/lib/Error.cpp
  runtime/lib/Image.cpp)
foreach(library Interface SPIRV)
  get_target_property(sources gpucc${library} SOURCES)
  list(TRANSFORM sources PREPEND lib/${library}/)
  list(APPEND fuzzed ${sources})
endforeach()
list(TRANSFORM fuzzed PREPEND ${PROJECT_SOURCE_DIR}/)

add_library(gpucc-fuzzed OBJECT EXCLUDE_FROM_ALL ${fuzzed})
gpucc_program(gpucc-fuzz SHARED SOURCES Fuzz.cpp LINK gpucc-fuzzed)
set_target_properties(gpucc-fuzzed PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
set_target_properties(gpucc-fuzz PROPERTIES EXCLUDE_FROM_ALL ON)
target_link_libraries(gpucc-fuzzed PRIVATE gpuccSPIRV gpuccDevice gpucc-vulkan-headers)
target_include_directories(gpucc-fuzzed PUBLIC ${PROJECT_BINARY_DIR}/lib/SPIRV
  ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/runtime/include ${PROJECT_SOURCE_DIR}/runtime/lib)
target_compile_definitions(gpucc-fuzzed PUBLIC __GPUCC_NO_OVERLOADS)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
target_compile_options(gpucc-fuzzed PUBLIC ${sanitizers} -O1 -gline-tables-only -UNDEBUG)
target_link_options(gpucc-fuzzed INTERFACE ${sanitizers})
# This has to follow the -fno-exceptions that comes with LLVM's headers.
set_property(SOURCE Fuzz.cpp ${fuzzed} PROPERTY COMPILE_OPTIONS -fexceptions)
