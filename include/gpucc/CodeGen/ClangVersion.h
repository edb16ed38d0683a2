// All that differs between the Clangs that the plugin is built for. The driver
// has Clang 19.

#ifndef GPUCC_CODEGEN_CLANGVERSION_H
#define GPUCC_CODEGEN_CLANGVERSION_H

#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/Version.h"
#include "clang/CodeGen/CGFunctionInfo.h"

namespace gpucc::this_clang {

constexpr unsigned Major = CLANG_VERSION_MAJOR;
static_assert(Major >= 19 && Major <= 22, "gpucc knows Clang 19 to 22");

/// The virtual functions of the two private classes that the hook patches.
constexpr size_t ABIInfoSlots = std::array{13, 14, 14, 17}[Major - 19];
constexpr size_t TargetSlots = std::array{44, 47, 49, 51}[Major - 19];

/// The driver can read its bitcode.
constexpr bool IsTheDrivers = Major == 19;
/// It drops the scopes of atomics for SPIR-V.
constexpr bool LosesScopes = Major < 20;
/// An OpenCL kernel passes its arguments on to a function that has its body.
constexpr bool SplitsKernels = Major >= 21;

// Its own conventions, which ABIMode::Clang follows.

/// A transparent union of a narrow integer is passed as that integer.
constexpr bool ExtendsTheMember = Major >= 20;
/// An OpenCL kernel for AMDGPU reads an aggregate where the host put it.
constexpr bool ReadsInPlace = Major >= 21;

#if CLANG_VERSION_MAJOR < 21
#define GPUCC_KERNEL_CONVENTION "26getOpenCLKernelCallingConv"
constexpr clang::CallingConv KernelConvention = clang::CC_OpenCLKernel;
using KernelAttr = clang::OpenCLKernelAttr;

inline auto indirect(clang::CharUnits Align, unsigned /*Space*/, bool ByValue) {
  return clang::CodeGen::ABIArgInfo::getIndirect(Align, ByValue);
}
inline uint32_t extent(unsigned Given, const clang::ASTContext &) {
  return Given;
}
#else
#define GPUCC_KERNEL_CONVENTION "26getDeviceKernelCallingConv"
constexpr clang::CallingConv KernelConvention = clang::CC_DeviceKernel;
using KernelAttr = clang::DeviceKernelAttr;

inline auto indirect(clang::CharUnits Align, unsigned Space, bool ByValue) {
  return clang::CodeGen::ABIArgInfo::getIndirect(Align, Space, ByValue);
}
inline uint32_t extent(const clang::Expr *Given, const clang::ASTContext &AST) {
  return Given->EvaluateKnownConstInt(AST).getZExtValue();
}
#endif

inline unsigned bitWidth(const clang::FieldDecl &Field) {
#if CLANG_VERSION_MAJOR < 20
  return Field.getBitWidthValue(Field.getASTContext());
#else
  return Field.getBitWidthValue();
#endif
}

} // namespace gpucc::this_clang

#endif
