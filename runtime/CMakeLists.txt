# libgpucc-hip.so: HIP's host API, and its back ends for OpenCL and Vulkan.

find_package(Threads REQUIRED)

set(sources
  lib/Allocations.cpp
  lib/Checks.cpp
  lib/Choice.cpp
  lib/DynamicLoader.cpp
  lib/Error.cpp
  lib/Graph.cpp
  lib/Image.cpp
  lib/Messages.cpp
  lib/Module.cpp
  lib/Operation.cpp
  lib/Platform.cpp
  lib/Region.cpp
  lib/Registry.cpp
  lib/Scheduler.cpp
  lib/SourceProgram.cpp
  lib/API/Allocation.cpp
  lib/API/Arrays.cpp
  lib/API/Capture.cpp
  lib/API/Contexts.cpp
  lib/API/Copies.cpp
  lib/API/Devices.cpp
  lib/API/Events.cpp
  lib/API/GraphExecs.cpp
  lib/API/GraphNodes.cpp
  lib/API/Graphs.cpp
  lib/API/Launches.cpp
  lib/API/Modules.cpp
  lib/API/Occupancy.cpp
  lib/API/PerThread.cpp
  lib/API/Pointers.cpp
  lib/API/Pools.cpp
  lib/API/Properties.cpp
  lib/API/RTC.cpp
  lib/API/Sets.cpp
  lib/API/Streams.cpp
  lib/API/Textures.cpp
  lib/OpenCL/Backend.cpp
  lib/OpenCL/Events.cpp
  lib/OpenCL/IntegersForPointers.cpp
  lib/OpenCL/Program.cpp
  lib/OpenCL/Queue.cpp
  lib/OpenCL/Slabs.cpp
  lib/Vulkan/Backend.cpp
  lib/Vulkan/Blocks.cpp
  lib/Vulkan/HostRanges.cpp
  lib/Vulkan/MaskLoads.cpp
  lib/Vulkan/Modes.cpp
  lib/Vulkan/OneKernel.cpp
  lib/Vulkan/Pools.cpp
  lib/Vulkan/Program.cpp
  lib/Vulkan/Queue.cpp
  lib/Vulkan/Timeline.cpp
  lib/Vulkan/Transfers.cpp)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/lib/Exports.map)

function(gpucc_hip_runtime name)
  add_library(${name} SHARED ${ARGN} ${sources})
  target_include_directories(${name} PUBLIC include PRIVATE lib)
  target_include_directories(${name} SYSTEM PRIVATE ${GPUCC_SPIRV_HEADERS})
  target_compile_definitions(${name} PRIVATE __GPUCC_NO_OVERLOADS)
  target_link_libraries(${name} PRIVATE gpuccDevice gpuccOffload gpucc-vulkan-headers Threads::Threads)
  # The driver's threads and our exit handler outlive the library that loaded this one.
  target_link_options(${name} PRIVATE
    LINKER:--version-script=${exports},--gc-sections,-Bsymbolic-functions,-z,nodelete)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${exports})
endfunction()

gpucc_hip_runtime(gpucc-hip)

add_library(gpucc-driver-leaks STATIC DriverLeaks.cpp)
set_target_properties(gpucc-driver-leaks PROPERTIES
  POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
add_dependencies(gpucc-hip gpucc-driver-leaks)

if(GPUCC_BUILD_TESTS)
  add_library(gpucc-lesser-device MODULE test/LesserDevice.cpp)
  target_include_directories(gpucc-lesser-device SYSTEM PRIVATE ${GPUCC_OPENCL_HEADERS})
  target_link_libraries(gpucc-lesser-device PRIVATE gpucc-flags)

  add_library(gpucc-discrete-gpu MODULE
    test/Discrete/Commands.cpp test/Discrete/Layer.cpp test/Discrete/Memory.cpp)
  target_include_directories(gpucc-discrete-gpu SYSTEM PRIVATE ${GPUCC_SPIRV_HEADERS})
  target_link_libraries(gpucc-discrete-gpu PRIVATE gpuccInterface gpucc-vulkan-headers)
  configure_file(test/Discrete/layer.json ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/layers/discrete.json
    COPYONLY)

  # Instrumented copies, under the same name in lib/address and lib/thread.
  foreach(sanitizer address thread)
    gpucc_hip_runtime(gpucc-hip-${sanitizer} EXCLUDE_FROM_ALL)
    target_compile_options(gpucc-hip-${sanitizer} PRIVATE -fsanitize=${sanitizer} -O1 -g1)
    set_target_properties(gpucc-hip-${sanitizer} PROPERTIES
      OUTPUT_NAME gpucc-hip
      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${sanitizer}
      EXPORT_COMPILE_COMMANDS OFF)
  endforeach()
endif()
