set(GPUCC_VULKAN_PREFIX "" CACHE PATH "Where Vulkan's headers, its loader and lavapipe are")
find_path(GPUCC_VULKAN_HEADERS vulkan/vulkan_core.h HINTS ${GPUCC_VULKAN_PREFIX}/include REQUIRED)
# The prefix has other versions of headers that gpucc uses, so only Vulkan's are exposed.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/headers)
foreach(folder vulkan vk_video)
  file(CREATE_LINK ${GPUCC_VULKAN_HEADERS}/${folder} ${CMAKE_CURRENT_BINARY_DIR}/headers/${folder} SYMBOLIC)
endforeach()
add_library(gpucc-vulkan-headers INTERFACE)
target_include_directories(gpucc-vulkan-headers SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/headers)
# For the tests and the long suites.
if(GPUCC_VULKAN_PREFIX)
  file(CREATE_LINK ${GPUCC_VULKAN_PREFIX} ${PROJECT_BINARY_DIR}/vulkan-prefix SYMBOLIC)
endif()

gpucc_library(Device
  SOURCES
    Checks.cpp
    Identity.cpp
    InlineThreeLanes.cpp
    Launch.cpp
    NarrowScopes.cpp
    OpenCL.cpp
    Profile.cpp
    Query.cpp
    Quirks.cpp
    TouchPrivateVariables.cpp
    UnfitForSubGroups.cpp
    Vulkan/Dispatch.cpp
    Vulkan/Features.cpp
    Vulkan/Formats.cpp
    Vulkan/FusionProbe.cpp
    Vulkan/Grid.cpp
    Vulkan/KhronosProfiles.cpp
    Vulkan/Limits.cpp
    Vulkan/Loader.cpp
    Vulkan/Objects.cpp
    Vulkan/Pipeline.cpp
    Vulkan/Query.cpp
  LINK gpuccOffload gpuccPrefix ${CMAKE_DL_LIBS})
target_include_directories(gpuccDevice SYSTEM PUBLIC ${GPUCC_OPENCL_HEADERS})
target_include_directories(gpuccDevice SYSTEM PRIVATE ${GPUCC_SPIRV_HEADERS})
target_link_libraries(gpuccDevice PRIVATE gpucc-vulkan-headers)
