# Vulkan's headers and loader, Mesa's CPU driver, the validation layers and the newest spirv-val.
# They cannot share a prefix with the translator, which pins an older SPIRV-Tools.
name: gpucc-vulkan
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libvulkan-headers=1.4
  - libvulkan-loader=1.4
  - mesa-lavapipe=26.2
  - vulkan-validation-layers=1.4
  - spirv-tools=2026
