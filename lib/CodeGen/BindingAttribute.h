// The attribute that gives a kernel's argument its own Vulkan descriptor:
// __attribute__((vk_descriptor(set, binding))).

#ifndef GPUCC_LIB_CODEGEN_BINDINGATTRIBUTE_H
#define GPUCC_LIB_CODEGEN_BINDINGATTRIBUTE_H

#include "gpucc/Interface/Bindings.h"
#include <optional>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace gpucc {

/// What any declaration of \p Kernel asks for its parameter \p Index.
std::optional<DescriptorSlot> requestedSlot(const clang::FunctionDecl &Kernel,
                                            unsigned Index);

/// Reports a collision, and an attribute on only some of the arguments.
void checkBindings(const clang::FunctionDecl &Function);

} // namespace gpucc

#endif
