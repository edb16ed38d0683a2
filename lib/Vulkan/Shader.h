// A module on its way from kernels to shaders, and the passes that take it
// there.
//
//   UnrollOverArrays.cpp  loops that keep private arrays in memory
//   FlattenChains.cpp     long chains of calls, in linear time
//   Bindings.cpp          a descriptor for each argument
//   CheckSupport.cpp      what Vulkan cannot express
//   Inline.cpp            what has a pointer or an image goes into its kernel
//   Builtins/             calls of built-ins to IR, primitives and the library
//   Memory/               pointers to (region, offset), accesses to primitives
//   NarrowIndices.cpp     size_t arithmetic to 32 bits, where only those count
//   ScaleDivisions.cpp    divisors into the range that Vulkan can divide by
//   LowerIntrinsics.cpp   LLVM's intrinsics to primitives
//   Structurize.cpp       any control flow to nested selections and loops
//   Emit/                 that IR to SPIR-V
//
// A shader's memory and most of its instructions have no form in LLVM's IR. So
// they are calls of declarations, the primitives, which the optimiser can still
// move and merge, and whose meaning is kept here.

#ifndef GPUCC_LIB_VULKAN_SHADER_H
#define GPUCC_LIB_VULKAN_SHADER_H

#include "gpucc/Offload/ShaderABI.h"
#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Vulkan/Compile.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include <deque>

namespace gpucc::vulkan {

using spirv::Capability;
using spv::Op;
using spv::StorageClass;

/// The channels of an image, as a shader reads them.
enum class Texel { Float, Signed, Unsigned };

struct ImageShape {
  spv::Dim Dim = spv::Dim::Dim2D;
  bool IsArrayed = false;
  /// Read-only images are sampled ones.
  bool IsStorage = false;
  Texel Channels = Texel::Float;
};

/// An OpVariable: an array of one type, a built-in, an image or a sampler. In
/// PhysicalStorageBuffer it stands for all memory, and an index is an address.
struct Variable {
  StorageClass Storage;
  std::string Name;
  /// Null for an image and a sampler.
  llvm::Type *Element = nullptr;
  /// In elements; zero for as many as the host binds.
  uint64_t Length = 0;
  /// If there are any, the array has this many bytes for each unit of the
  /// product of these specialisation constants.
  llvm::SmallVector<uint32_t, 3> SizedBy;
  uint64_t BytesPerUnit = 0;
  /// Little-endian. Empty unless this is a constant table.
  std::string Contents;

  std::optional<DescriptorSlot> Slot;
  std::optional<spv::BuiltIn> BuiltIn;
  std::optional<ImageShape> Image;
  llvm::SmallVector<spv::Decoration, 3> Decorations;
};

/// A call of a primitive is one SPIR-V instruction. The arguments are its
/// operands, but for those named here; an array's index comes first.
struct Primitive {
  Op Opcode;
  /// A GLSL.std.450 instruction, a group operation, the id of a specialisation
  /// constant, or the memory operands of an access.
  std::optional<uint32_t> Literal;
  const Variable *Target = nullptr, *Sampler = nullptr;
};

/// What the optimiser may assume of a primitive.
enum class Effects { None, Reads, Writes, Convergent };

struct Kernel {
  llvm::Function *IR;
  FunctionInterface *Interface;
  /// For each argument of the interface; null for one that is not passed.
  std::vector<llvm::Argument *> Arguments;
  /// The work-group size is part of the module, not a specialisation constant.
  bool HasFixedSize = false;
  /// Null unless it is for the HIP runtime.
  const offload::Kernel *Launch = nullptr;

  unsigned positionOf(const llvm::Value *Argument) const {
    return llvm::find(Arguments, Argument) - Arguments.begin();
  }
};

struct Structure {
  struct Construct {
    llvm::BasicBlock *Merge = nullptr;
    /// Null for a selection.
    llvm::BasicBlock *Continue = nullptr;
  };
  /// By their headers.
  llvm::DenseMap<const llvm::BasicBlock *, Construct> Constructs;
  /// Every block, after those that dominate it.
  std::vector<llvm::BasicBlock *> Order;
};

/// Local memory with this metadata has its size once for each work-item.
inline constexpr llvm::StringLiteral PerWorkItem = "gpucc.per_work_item";
/// The variable that stands for an offload::PushConstants.
inline constexpr llvm::StringLiteral PushConstantsName = "gpucc.launch";
/// With the name of a HiddenKind, the variable that stands for that buffer.
inline constexpr llvm::StringLiteral HiddenPrefix = "gpucc.hidden.";
/// A call of this gives the address space that a generic pointer points to.
inline constexpr llvm::StringLiteral SpaceOfPointer = "gpucc.space_of";

class Shader {
public:
  Shader(llvm::Module &IR, KernelInterface &Interface,
         const spirv::TargetEnvironment &Target, const Options &Opts,
         const MathOptions &Math, DiagnosticList &Diags)
      : IR(IR), Interface(Interface), Target(Target), Opts(Opts), Math(Math),
        Diags(Diags) {}

  /// Null for a function that is not a kernel.
  Kernel *kernelOf(const llvm::Function &F);
  /// Without a profile, a device may have any feature.
  bool mayHave(llvm::StringRef Feature) const {
    return !Target.profile() || Target.profile()->has(Feature);
  }

  /// False for a narrow integer that has to be computed in a word.
  bool hasArithmetic(llvm::Type *T) const {
    return (!T->isIntegerTy(8) || HasInt8) && (!T->isIntegerTy(16) || HasInt16);
  }

  Variable &addVariable(StorageClass Storage, llvm::StringRef Name,
                        llvm::Type *Element = nullptr);
  llvm::Value *call(llvm::IRBuilderBase &B, const Primitive &P, Effects Does,
                    llvm::Type *Result,
                    llvm::ArrayRef<llvm::Value *> Arguments);
  /// Calls an instruction of GLSL.std.450, which returns the first's type.
  llvm::Value *callGLSL(llvm::IRBuilderBase &B, uint32_t Instruction,
                        llvm::ArrayRef<llvm::Value *> Arguments);
  void declare(llvm::Function &F, const Primitive &P, Effects Does);
  /// Null if \p I does not call a primitive.
  const Primitive *primitiveOf(const llvm::Instruction &I) const;

  /// The first in set 1 that nothing in the module has.
  DescriptorSlot freeSlot() const;
  /// Where \p K's host now has to bind that buffer.
  DescriptorSlot requireBuffer(Kernel &K, HiddenKind Kind);

  /// The id of a specialisation constant, which \p K's host now has to set.
  uint32_t requireConstant(Kernel &K, ConstantKind Kind, uint32_t Index);
  llvm::Value *readConstant(llvm::IRBuilderBase &B, Kernel &K,
                            ConstantKind Kind, uint32_t Index);
  /// For the HIP runtime.
  llvm::Value *readConstant(llvm::IRBuilderBase &B, uint32_t Id);
  llvm::GlobalVariable &pushConstants();

  llvm::Module &IR;
  KernelInterface &Interface;
  const spirv::TargetEnvironment &Target;
  const Options &Opts;
  const MathOptions &Math;
  DiagnosticList &Diags;
  /// Set if the shaders are for the HIP runtime, and so have device addresses.
  offload::Manifest *HIP = nullptr;

  std::vector<Kernel> Kernels;
  std::deque<Variable> Variables;
  /// Variables that several functions share, by a key of their maker's choice.
  std::map<std::tuple<const void *, const void *, uint32_t>, Variable *> Shared;
  struct ConstantInfo {
    std::string Name;
    uint32_t Default;
  };
  /// By id.
  std::map<uint32_t, ConstantInfo> Constants;
  /// The first id after those of the work-group size and of local arguments.
  uint32_t NextConstant = 3;
  /// Functions of devicelib/vulkan have been linked.
  bool HasLibrary = false;
  llvm::MapVector<llvm::Function *, Structure> Structures;

private:
  const bool HasInt8 = Target.allows(Capability::Int8);
  const bool HasInt16 = Target.allows(Capability::Int16);
  llvm::DenseMap<const llvm::Function *, Primitive> Primitives;
  std::map<std::tuple<Op, std::optional<uint32_t>, const Variable *,
                      const Variable *, llvm::FunctionType *>,
           llvm::Function *>
      Declarations;
  std::map<std::pair<ConstantKind, uint32_t>, uint32_t> ModuleConstants;
  std::map<HiddenKind, DescriptorSlot> HiddenSlots;
};

/// As the last choice, it stands for each number that is not among the others.
inline constexpr uint32_t AnyOther = ~0U;

/// Runs `Emit(I)` in a branch for the one of \p Choices that \p Number equals,
/// and returns its value, if it has one.
llvm::Value *dispatch(llvm::IRBuilderBase &B, llvm::Value *Number,
                      llvm::ArrayRef<uint32_t> Choices,
                      llvm::function_ref<llvm::Value *(size_t)> Emit);

/// Runs \p Body for First, First + Step and so on, while that is below \p End.
void emitLoop(llvm::IRBuilderBase &B, llvm::Value *First, llvm::Value *End,
              llvm::Value *Step, llvm::function_ref<void(llvm::Value *)> Body);

/// A division for which no flag allows a mere product with the reciprocal.
bool needsFullRange(const llvm::Instruction &I);

spirv::Module emitModule(Shader &S);

} // namespace gpucc::vulkan

#endif
