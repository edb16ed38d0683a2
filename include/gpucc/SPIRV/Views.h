// Types, constants and entry points as structures rather than operands.
// These accept any module that was read, valid or not.

#ifndef GPUCC_SPIRV_VIEWS_H
#define GPUCC_SPIRV_VIEWS_H

#include "gpucc/SPIRV/ModuleIndex.h"

namespace gpucc::spirv {

struct Type {
  /// OpNop if the id is not a type.
  Op Opcode = Op::OpNop;
  /// Of an integer or a float.
  uint32_t Width = 0;
  bool IsSigned = false;
  /// The component, column, element, pointee, sampled or result type.
  Id Element = 0;
  /// Lanes, columns or an array's length; 0 where it is not a plain constant.
  uint64_t Count = 0;
  /// A struct's members, or a function's parameters.
  llvm::SmallVector<Id> Members;
  spv::StorageClass Storage = spv::StorageClass::Max;

  struct ImageShape {
    spv::Dim Dim;
    bool IsDepth, IsArrayed, IsMultisampled, IsStorage;
    spv::ImageFormat Format;
    std::optional<spv::AccessQualifier> Access;
  };
  std::optional<ImageShape> Image;

  /// Each is the id of a constant.
  struct MatrixShape {
    Id Scope, Rows, Columns;
  };
  std::optional<MatrixShape> Cooperative;
};

Type typeAt(const ModuleIndex &Index, Id TypeId);
/// The type of a value, or for a vector, of its lanes.
Type scalarTypeOf(const ModuleIndex &Index, Id Value);
std::string typeName(const ModuleIndex &Index, Id TypeId);

struct Constant {
  Id TypeId = 0;
  /// A specialisation constant, whose value is only the default.
  bool IsSpecialization = false;
  std::optional<uint32_t> SpecId;
  /// Of a scalar or a null.
  std::optional<uint64_t> Bits;
  /// The members of a composite, or the operands of an operation.
  llvm::SmallVector<Id> Parts;
  std::optional<Op> Operation;
};

/// Nothing if the id is not a constant.
std::optional<Constant> constantAt(const ModuleIndex &Index, Id Value);
std::string constantText(const ModuleIndex &Index, Id Value);

/// Of those that have a value: not the flags.
bool isAtomic(Op Opcode);
/// In a shader's form.
bool isSubGroupOperation(Op Opcode);

struct EntryPoint {
  llvm::StringRef Name;
  spv::ExecutionModel Model;
  Id Function;
  llvm::SmallVector<Id> Interface;
  llvm::SmallVector<const Instruction *> Modes;
  /// The required size, with the defaults of specialisation constants; or
  /// empty.
  llvm::SmallVector<uint64_t, 3> WorkGroupSize;
};

std::vector<EntryPoint> entryPoints(const ModuleIndex &Index);

} // namespace gpucc::spirv

#endif
