# Each library depends only on those before it.

add_subdirectory(Interface)
add_subdirectory(Offload)
add_subdirectory(Device)
add_subdirectory(Support)
add_subdirectory(SPIRV)
add_subdirectory(Builtins)
add_subdirectory(Transforms)
add_subdirectory(Vulkan)
add_subdirectory(AMDGPU)
add_subdirectory(CodeGen)
add_subdirectory(Driver)
add_subdirectory(Commands)
