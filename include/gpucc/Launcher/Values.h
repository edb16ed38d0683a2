// Values as text, and as the bytes of a type in a kernel's interface.

#ifndef GPUCC_LAUNCHER_VALUES_H
#define GPUCC_LAUNCHER_VALUES_H

#include "gpucc/Interface/KernelInterface.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace gpucc {

/// Reads a list like a C initialiser: "1,2", "{1,{2,3}},{4}", "{.mass=2}".
/// Returns the bytes of as many values of \p Type as the text has.
llvm::Expected<std::string> parseValues(const KernelInterface &Interface,
                                        TypeId Type, llvm::StringRef Text);

/// Prints an array of \p Type with spaces between the numbers, and each record
/// in braces.
std::string formatValues(const KernelInterface &Interface, TypeId Type,
                         llvm::StringRef Bytes);

const llvm::fltSemantics &formatOf(const TypeLayout &Type);

/// An interface that has nothing but one scalar type, whose id is 0.
KernelInterface scalarType(TypeKind Kind, uint64_t Size);

} // namespace gpucc

#endif
