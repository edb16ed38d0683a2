// What a module offers to a host and to other modules, as plain data.
//
// It is computed once, from the AST, and travels inside every output. Nothing
// downstream works a size or an offset out again.

#ifndef GPUCC_INTERFACE_KERNELINTERFACE_H
#define GPUCC_INTERFACE_KERNELINTERFACE_H

#include "gpucc/Interface/Bindings.h"
#include "gpucc/Interface/BuildOptions.h"
#include "gpucc/Interface/Result.h"
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpucc {

enum class ABIMode { Clang, Safe, Fast };

enum class Rule {
#define RULE(Name, Id, Explanation) Name,
#include "gpucc/Interface/Rules.def"
};

enum class TypeKind {
  Void,
  Bool,
  Signed,
  Unsigned,
  Float,
  Vector,
  Array,
  Pointer,
  Struct,
  Union,
  Enum,
  Image,
  Sampler,
  /// Has no members that a host can name: a queue, a pipe, an incomplete type.
  Opaque,
};

enum class AddressSpace { Private, Global, Constant, Local, Generic };

enum class PassingKind {
  Ignored,
  Direct,
  SignExtended,
  ZeroExtended,
  /// The callee gets the address of a copy that the call makes.
  ByValue,
  /// The callee gets the address of the caller's object.
  ByReference,
  /// The caller provides the address of the result.
  HiddenPointer,
};

/// An index into KernelInterface::Types.
using TypeId = uint32_t;

struct Member {
  /// Empty for a base class, and for an anonymous struct or union.
  std::string Name;
  /// As the source spells it, typedefs included.
  std::string TypeName;
  TypeId Type = 0;
  uint64_t BitOffset = 0;
  /// Zero unless this is a bit-field.
  uint32_t BitWidth = 0;
  bool IsBase = false;

  uint64_t offset() const { return BitOffset / 8; }
};

struct Enumerator {
  std::string Name;
  int64_t Value = 0;
};

struct TypeLayout {
  TypeKind Kind = TypeKind::Void;
  /// A record's or enumeration's name is its tag, or else its typedef.
  std::string Name;
  uint64_t Size = 0;
  uint64_t Align = 1;
  /// The element of a vector or array, the target of a pointer, or the integer
  /// under an enumeration.
  TypeId Element = 0;
  /// The length of a vector or array.
  uint64_t Count = 0;
  /// Where a pointer points.
  AddressSpace Space = AddressSpace::Private;
  /// The kernel cannot write through this pointer, or to this image.
  bool ReadOnly = false;
  std::vector<Member> Members;
  std::vector<Enumerator> Enumerators;

  bool isRecord() const {
    return Kind == TypeKind::Struct || Kind == TypeKind::Union;
  }
  /// As a kernel's argument, it is bytes that the host sends.
  bool isPlainData() const {
    return Kind != TypeKind::Pointer && Kind != TypeKind::Image &&
           Kind != TypeKind::Sampler && Kind != TypeKind::Opaque;
  }
  bool hasElement() const {
    return Kind == TypeKind::Vector || Kind == TypeKind::Array ||
           Kind == TypeKind::Pointer || Kind == TypeKind::Enum;
  }
};

/// An argument or a result, and how it travels.
struct Parameter {
  std::string Name;
  /// As the source spells it, typedefs and qualifiers included.
  std::string TypeName;
  TypeId Type = 0;
  /// For a kernel, the position among the bytes that the host sends.
  uint64_t Offset = 0;
  PassingKind Passing = PassingKind::Ignored;
  /// The LLVM type that carries it.
  std::string Carrier;
  /// The 32-bit registers that it takes in a call on AMDGPU.
  uint32_t Registers = 0;
  Rule Why = Rule::Void;
  /// The descriptor that the source asks for.
  std::optional<DescriptorSlot> Requested;
  /// Set for each argument of a Vulkan shader.
  std::optional<Resource> Bound;
};

/// The name of the last argument of a kernel that checks its accesses.
inline constexpr char ChecksArgument[] = "__gpucc_checks";

/// What the numbers in an offload::AccessFault stand for. They count from 1.
struct AccessChecks {
  struct Access {
    /// As in "k.cl:3:10".
    std::string Place;
    bool Writes = false;
  };
  std::vector<Access> Accesses;
  /// As in "the buffer 'x'".
  std::vector<std::string> Objects;
};

struct FunctionInterface {
  std::string Name;
  std::string Symbol;
  bool IsKernel = false;
  /// False for a function that this module only calls.
  bool IsDefined = true;
  /// Other modules can define or call it.
  bool IsExternal = true;
  /// Clang's own lowering of this signature is different.
  bool DiffersFromClang = false;
  ABIMode Mode = ABIMode::Safe;
  Parameter Result;
  std::vector<Parameter> Arguments;
  /// From reqd_work_group_size; empty if the host may choose.
  std::vector<uint32_t> WorkGroupSize;
  /// What a Vulkan shader needs from its host besides the arguments.
  std::vector<SpecializationConstant> Constants;
  std::vector<ConstantSampler> Samplers;
  std::vector<HiddenBuffer> Hidden;
  /// The local memory of a Vulkan shader, without that of its arguments.
  uint64_t LocalBytes = 0;
  /// And what it has besides for each work-item, where the host chooses how
  /// many there are.
  uint64_t LocalBytesPerItem = 0;
  /// A Vulkan shader is better off with full sub-groups.
  bool UsesSubGroups = false;
  /// What the host has to ask of a Vulkan shader's pipeline; zero for any.
  uint32_t SubGroupSize = 0;

  /// Those that a host gives: all but the buffer of -fsanitize=address.
  size_t declaredArguments() const {
    return Arguments.size() -
           (!Arguments.empty() && Arguments.back().Name == ChecksArgument);
  }
  /// As in "local-elements of 'tile'".
  std::string describe(const SpecializationConstant &C) const;
};

struct KernelInterface {
  /// "spirv64", "spirv32" or "amdgcn-amd-amdhsa".
  std::string Target;
  std::vector<TypeLayout> Types;
  std::vector<FunctionInterface> Functions;
  /// The kernels are compute shaders.
  bool IsVulkan = false;
  /// For an OpenCL driver. Nothing for other targets, and if the stored form
  /// does not say.
  std::optional<BuildOptions> Options;
  /// The size of the shaders' buffer of variables, and how that starts. The
  /// rest starts as zero.
  uint64_t VariableBytes = 0;
  std::string InitialVariables;
  /// Of a module that has been compiled with -fsanitize=address.
  std::optional<AccessChecks> Checks;

  bool isAMDGPU() const { return Target.rfind("amdgcn", 0) == 0; }
  const TypeLayout &typeOf(const Parameter &P) const { return Types[P.Type]; }
  /// One for a type without a size.
  uint64_t pointeeSize(const Parameter &Pointer) const;
  std::vector<const FunctionInterface *> kernels() const;
  /// The size of the bytes that the host sends to a kernel.
  uint64_t argumentBytes(const FunctionInterface &Kernel) const;

  /// Adds another module's functions. Fails, naming each function, where the
  /// two modules would pass its arguments differently.
  Result<> link(const KernelInterface &Other);
};

/// A pointer that is stored inside a struct or array.
struct InnerPointer {
  /// As in "views[].data". An array is listed once, by its first element.
  std::string Path;
  uint64_t Offset;
};
std::vector<InnerPointer> pointersInside(const KernelInterface &Interface,
                                         TypeId Type);

// The names that the command line and JSON use.
std::string_view nameOf(ABIMode Mode);
std::string_view nameOf(Rule Why);
std::string_view nameOf(TypeKind Kind);
std::string_view nameOf(AddressSpace Space);
std::string_view nameOf(PassingKind Kind);
std::string_view nameOf(ResourceKind Kind);
std::string_view nameOf(ConstantKind Kind);
std::string_view nameOf(HiddenKind Kind);
/// The inverse of nameOf.
template <typename Enum> std::optional<Enum> fromName(std::string_view Name);

std::string_view explain(Rule Why);

} // namespace gpucc

#endif
