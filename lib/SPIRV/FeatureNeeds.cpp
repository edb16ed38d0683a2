// Finds the optional features of OpenCL that a kernel needs and that no
// capability tells: scopes and orders, the memory that a float atomic works on,
// and the like. They are the validation rules of OpenCL's SPIR-V environment.
//
// Every device runs OpenCL C 1.2, whatever it reports. So that language's forms
// need no feature: a relaxed atomic of at most the device's scope, and a fence
// or barrier of any order for the work-group.

#include "gpucc/SPIRV/Requirements.h"
#include "gpucc/SPIRV/Views.h"

using namespace llvm;

namespace gpucc::spirv {
namespace {

constexpr StringLiteral SubGroups =
    "__opencl_c_subgroups cl_khr_subgroups cl_intel_subgroups";

class Finder {
public:
  explicit Finder(const ModuleIndex &Index) : Index(Index) {}
  std::vector<FeatureNeed> run();

private:
  void add(const Twine &AnyOf, const Twine &Because,
           std::optional<Capability> Within = std::nullopt);
  std::optional<uint64_t> constant(Id Value) const;
  void visitOrdering(const Instruction &I, size_t ScopeAt, bool IsFence);
  void visitAtomic(const Instruction &I, size_t ScopeAt);
  void visitImage(const Type::ImageShape &Image);
  void visit(const Instruction &I);

  const ModuleIndex &Index;
  const Instruction *Current = nullptr;
  std::vector<FeatureNeed> Needs;
};

} // namespace

void Finder::add(const Twine &AnyOf, const Twine &Because,
                 std::optional<Capability> Within) {
  FeatureNeed New = {AnyOf.str(), Because.str(), Within};
  auto Known = find_if(Needs, [&](const FeatureNeed &N) {
    return N.AnyOf == New.AnyOf && N.Because == New.Because;
  });
  (Known == Needs.end() ? Needs.emplace_back(std::move(New)) : *Known)
      .Users.push_back(Current);
}

std::optional<uint64_t> Finder::constant(Id Value) const {
  std::optional<Constant> Known = constantAt(Index, Value);
  return Known ? Known->Bits : std::nullopt;
}

/// The semantics follow the scope. What is not a constant cannot be checked.
void Finder::visitOrdering(const Instruction &I, size_t ScopeAt, bool IsFence) {
  using Mask = spv::MemorySemanticsMask;
  auto Scope =
      spv::Scope(constant(I[ScopeAt]).value_or(uint32_t(spv::Scope::Max)));
  auto Semantics = Mask(constant(I[ScopeAt + 1]).value_or(0));
  bool IsSequential = bool(Semantics & Mask::SequentiallyConsistent);
  bool IsOrdered =
      bool(Semantics & (Mask::Acquire | Mask::Release | Mask::AcquireRelease));
  bool IsWide = Scope == spv::Scope::Device || Scope == spv::Scope::CrossDevice;
  StringRef What = IsFence ? "a fence" : "an atomic";

  if (Scope == spv::Scope::CrossDevice)
    add("__opencl_c_atomic_scope_all_devices",
        What + " with the scope of the system");
  if (IsWide && (IsFence || IsSequential || IsOrdered))
    add("__opencl_c_atomic_scope_device", What + " beyond its work-group");
  if (Scope == spv::Scope::Subgroup)
    add(SubGroups, What + " with the scope of a sub-group");
  if (IsSequential && (!IsFence || IsWide))
    add("__opencl_c_atomic_order_seq_cst",
        What + " that is sequentially consistent");
  // Every device's fences can.
  else if (IsOrdered && !IsFence)
    add("__opencl_c_atomic_order_acq_rel",
        "an atomic that acquires or releases");
}

void Finder::visitAtomic(const Instruction &I, size_t ScopeAt) {
  visitOrdering(I, ScopeAt, /*IsFence=*/false);
  Op Opcode = I.opcode();
  Type Pointer = scalarTypeOf(Index, I[ScopeAt - 1]);
  Type T = typeAt(Index, Pointer.Element);
  if (T.Opcode == Op::OpTypeInt && T.Width == 64) {
    if (Opcode >= Op::OpAtomicSMin && Opcode <= Op::OpAtomicXor)
      add("cl_khr_int64_extended_atomics",
          "a 64-bit atomic minimum, maximum or bitwise operation",
          Capability::Int64Atomics);
    else
      add("cl_khr_int64_base_atomics", "64-bit atomics",
          Capability::Int64Atomics);
  }
  bool IsSum = Opcode == Op::OpAtomicFAddEXT;
  if (!IsSum && Opcode != Op::OpAtomicFMinEXT && Opcode != Op::OpAtomicFMaxEXT)
    return;
  for (const FeatureNeed &N : floatAtomicNeeds(IsSum, T.Width, Pointer.Storage))
    add(N.AnyOf, N.Because, N.Within);
}

void Finder::visitImage(const Type::ImageShape &Image) {
  if (Image.IsDepth)
    add("cl_khr_depth_images", "a depth image");
  if (Image.IsMultisampled)
    add("cl_khr_gl_msaa_sharing", "a multisampled image");
}

void Finder::visit(const Instruction &I) {
  Current = &I;
  Op Opcode = I.opcode();
  if (Opcode == Op::OpAtomicStore || Opcode == Op::OpAtomicFlagClear)
    return visitAtomic(I, 1);
  if ((Opcode >= Op::OpAtomicLoad && Opcode <= Op::OpAtomicXor) ||
      is_contained({Op::OpAtomicFlagTestAndSet, Op::OpAtomicFAddEXT,
                    Op::OpAtomicFMinEXT, Op::OpAtomicFMaxEXT},
                   Opcode))
    return visitAtomic(I, 3);
  if (Opcode == Op::OpControlBarrier || Opcode == Op::OpMemoryBarrier)
    return visitOrdering(I, Opcode == Op::OpControlBarrier, /*IsFence=*/true);

  // One capability stands for both kinds of group.
  if (Opcode >= Op::OpGroupAll && Opcode <= Op::OpGroupSMax) {
    if (constant(I[2]) == uint32_t(spv::Scope::Subgroup))
      add(SubGroups, "a function of a sub-group", Capability::Groups);
    else
      add("__opencl_c_work_group_collective_functions",
          "a function of a work-group", Capability::Groups);
  } else if (Opcode == Op::OpTypeImage) {
    if (Type T = typeAt(Index, I.result()); T.Image)
      visitImage(*T.Image);
  } else if (Opcode == Op::OpVariable &&
             I.as<spv::StorageClass>(2) == spv::StorageClass::CrossWorkgroup) {
    add("__opencl_c_program_scope_global_variables",
        "a program-scope variable outside constant memory");
  }
}

std::vector<FeatureNeed> Finder::run() {
  const Module &M = Index.module();
  if (M.MemoryModel[0].as<spv::MemoryModel>(1) == spv::MemoryModel::OpenCL)
    M.forEach([&](const Instruction &I) { visit(I); });
  return std::move(Needs);
}

std::vector<FeatureNeed> findFeatureNeeds(const ModuleIndex &Index) {
  return Finder(Index).run();
}

Capability floatAtomicCapability(bool IsSum, unsigned Bits) {
  static constexpr Capability ByOperation[2][3] = {
      {Capability::AtomicFloat16MinMaxEXT, Capability::AtomicFloat32MinMaxEXT,
       Capability::AtomicFloat64MinMaxEXT},
      {Capability::AtomicFloat16AddEXT, Capability::AtomicFloat32AddEXT,
       Capability::AtomicFloat64AddEXT}};
  return ByOperation[IsSum][std::min(Bits / 32, 2U)];
}

SmallVector<FeatureNeed, 2> floatAtomicNeeds(bool IsSum, unsigned Bits,
                                             spv::StorageClass Storage) {
  SmallVector<FeatureNeed, 2> Needs;
  auto Add = [&](StringRef Memory) {
    Needs.push_back(
        {("__opencl_c_ext_fp" + Twine(Bits) + "_" + Memory + "_atomic_" +
          (IsSum ? "add" : "min_max"))
             .str(),
         ("an atomic " + Twine(IsSum ? "sum" : "minimum or maximum") + " of " +
          Twine(Bits) + "-bit floats in " + Memory + " memory")
             .str(),
         floatAtomicCapability(IsSum, Bits)});
  };
  // A generic pointer may be to either.
  if (Storage != spv::StorageClass::Workgroup)
    Add("global");
  if (Storage != spv::StorageClass::CrossWorkgroup)
    Add("local");
  return Needs;
}

} // namespace gpucc::spirv
