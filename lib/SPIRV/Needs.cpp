// Finds the rules that each instruction falls under.
//
// Most come from the grammar, by opcode and by enumerant. The rest depend on
// the types of operands, or on a version's wording, and are written out here.

#include "gpucc/SPIRV/Requirements.h"
#include "gpucc/SPIRV/Views.h"

using namespace llvm;

namespace gpucc::spirv {
namespace {

using C = Capability;

template <C... Any> constexpr C AnyOf[] = {Any...};
template <C... Any> constexpr Rule needs(StringLiteral Name) {
  return {Name, 0, AnyOf<Any...>};
}
constexpr Rule since(Version V, StringLiteral Name) {
  return {Name, 0, {}, {}, V};
}
constexpr Rule until(Version V, StringLiteral Name) {
  return {Name, 0, {}, {}, version(1, 0), V};
}

constexpr Rule Int8Type =
    needs<C::Int8, C::StorageBuffer8BitAccess,
          C::UniformAndStorageBuffer8BitAccess, C::StoragePushConstant8,
          C::WorkgroupMemoryExplicitLayout8BitAccessKHR>(
        "an 8-bit integer type");
constexpr Rule Int16Type =
    needs<C::Int16, C::StorageBuffer16BitAccess,
          C::UniformAndStorageBuffer16BitAccess, C::StoragePushConstant16,
          C::StorageInputOutput16,
          C::WorkgroupMemoryExplicitLayout16BitAccessKHR>(
        "a 16-bit integer type");
constexpr Rule HalfType =
    needs<C::Float16Buffer, C::Float16, C::StorageBuffer16BitAccess,
          C::UniformAndStorageBuffer16BitAccess, C::StoragePushConstant16,
          C::StorageInputOutput16,
          C::WorkgroupMemoryExplicitLayout16BitAccessKHR>(
        "a 16-bit float type");
constexpr Rule Int64Type = needs<C::Int64>("a 64-bit integer type");
constexpr Rule DoubleType = needs<C::Float64>("a 64-bit float type");
constexpr Rule OddIntegerType = needs<C::ArbitraryPrecisionIntegersINTEL>(
    "an integer type of an odd width");
constexpr Rule LongVector = needs<C::Vector16>("a vector of 8 or 16 lanes");
constexpr Rule Int8Value = needs<C::Int8>("an 8-bit integer value");
constexpr Rule Int16Value = needs<C::Int16>("a 16-bit integer value");
constexpr Rule HalfValue = needs<C::Float16>("a 16-bit float value");
constexpr Rule Atomic64 = needs<C::Int64Atomics>("a 64-bit atomic");
constexpr Rule FloatAdd[] = {
    needs<C::AtomicFloat16AddEXT>("a 16-bit atomic sum"),
    needs<C::AtomicFloat32AddEXT>("a 32-bit atomic sum"),
    needs<C::AtomicFloat64AddEXT>("a 64-bit atomic sum")};
constexpr Rule FloatMinMax[] = {
    needs<C::AtomicFloat16MinMaxEXT>("a 16-bit atomic minimum or maximum"),
    needs<C::AtomicFloat32MinMaxEXT>("a 32-bit atomic minimum or maximum"),
    needs<C::AtomicFloat64MinMaxEXT>("a 64-bit atomic minimum or maximum")};
constexpr Rule PackedDot =
    needs<C::DotProductInput4x8BitPacked>("a dot product of packed bytes");
constexpr Rule ByteDot = needs<C::DotProductInput4x8Bit, C::DotProductInputAll>(
    "a dot product of four bytes");
constexpr Rule OtherDot =
    needs<C::DotProductInputAll>("a dot product of integer vectors");
constexpr Rule KernelImage = needs<C::ImageBasic>("an image");
constexpr Rule ReadWriteImage = needs<C::ImageReadWrite>("a read-write image");
constexpr Rule MipLevel = needs<C::ImageMipmap>("a mipmap level");
constexpr Rule StorageImage1D = needs<C::Image1D>("a 1-D storage image");
constexpr Rule StorageImageBuffer =
    needs<C::ImageBuffer>("a storage texel buffer");
constexpr Rule StorageCubeArray =
    needs<C::ImageCubeArray>("a storage array of cube maps");
constexpr Rule SampledCubeArray =
    needs<C::SampledCubeArray>("an array of cube maps");
constexpr Rule StorageMultisample =
    needs<C::StorageImageMultisample>("a multisampled storage image");
constexpr Rule ReadWithoutFormat = needs<C::StorageImageReadWithoutFormat>(
    "reading an image of unknown format");
constexpr Rule WriteWithoutFormat = needs<C::StorageImageWriteWithoutFormat>(
    "writing an image of unknown format");
constexpr Rule BufferPointerChoice = needs<C::VariablePointersStorageBuffer>(
    "a buffer pointer chosen at run time");
constexpr Rule PointerChoice =
    needs<C::VariablePointers>("a pointer chosen at run time");
constexpr Rule Library = needs<C::Linkage>("a module without an entry point");
constexpr Rule WholeSelect =
    since(version(1, 4), "one condition for a composite");
constexpr Rule TwoAccesses =
    since(version(1, 4), "separate memory operands for the source");
constexpr Rule ListedGlobal = since(
    version(1, 4), "an interface that lists other than inputs and outputs");
constexpr Rule ReadOnlyVariable =
    since(version(1, 4), "a private variable that is NonWritable");
constexpr Rule VariableLane =
    since(version(1, 5), "a lane that is not a constant");
constexpr Rule UnlistedGlobal =
    until(version(1, 3), "an interface that leaves out a variable");
constexpr Rule SameTargets =
    until(version(1, 5), "a condition with one target");
constexpr StringLiteral NonSemanticExtension[] = {"SPV_KHR_non_semantic_info"};
constexpr Rule NonSemantic = {"a non-semantic instruction set",
                              0,
                              {},
                              NonSemanticExtension,
                              version(1, 6)};

/// The storage capabilities allow a narrow type in one kind of memory each.
constexpr struct {
  spv::StorageClass Storage;
  Rule Narrow[2];
} NarrowStorage[] = {
    {spv::StorageClass::StorageBuffer,
     {needs<C::StorageBuffer8BitAccess, C::Int8>(
          "8-bit data in a storage buffer"),
      needs<C::StorageBuffer16BitAccess, C::Int16, C::Float16>(
          "16-bit data in a storage buffer")}},
    {spv::StorageClass::PushConstant,
     {needs<C::StoragePushConstant8, C::Int8>("8-bit push constants"),
      needs<C::StoragePushConstant16, C::Int16, C::Float16>(
          "16-bit push constants")}}};

class Finder {
public:
  explicit Finder(const ModuleIndex &Index);
  std::vector<Need> run();

private:
  void add(const Rule &R, StringRef Kind = "");
  void addEnumerants(const RuleTable &Table, uint32_t Value);
  void visitOperands(const Instruction &I);
  void visitType(const Instruction &I);
  void visitNarrowValue(const Instruction &I);
  void visitAtomic(const Instruction &I);
  void visitImageAccess(const Instruction &I);
  void visitPointerChoice(const Instruction &I);
  void visitEntryPoint(const Instruction &I);
  void visit(const Instruction &I);

  const ModuleIndex &Index;
  bool IsKernel, IsLogical;
  const Instruction *Current = nullptr;
  std::vector<Need> Needs;
  DenseMap<const Rule *, size_t> Positions;
  /// The scalar and vector types of 8 and 16 bits.
  DenseMap<Id, const Rule *> NarrowTypes;
};

} // namespace

Finder::Finder(const ModuleIndex &Index) : Index(Index) {
  const Instruction &Model = Index.module().MemoryModel[0];
  auto Addressing = Model.as<spv::AddressingModel>(0);
  IsKernel = Model.as<spv::MemoryModel>(1) == spv::MemoryModel::OpenCL;
  IsLogical = Addressing != spv::AddressingModel::Physical32 &&
              Addressing != spv::AddressingModel::Physical64;
}

void Finder::add(const Rule &R, StringRef Kind) {
  if (R.asksNothing())
    return;
  auto [Position, IsNew] = Positions.try_emplace(&R, Needs.size());
  if (IsNew)
    Needs.push_back({&R, Kind});
  if (Current)
    Needs[Position->second].Users.push_back(Current);
}

void Finder::addEnumerants(const RuleTable &Table, uint32_t Value) {
  do {
    uint32_t Part = Table.IsMask ? Value & -Value : Value;
    if (const Rule *R = Table.find(Part))
      add(*R, Table.Kind);
    Value -= Part;
  } while (Value);
}

void Finder::visitOperands(const Instruction &I) {
  for (auto [Position, O] : enumerate(I.operands())) {
    if (O.Kind == SPV_OPERAND_TYPE_ID || O.Kind == SPV_OPERAND_TYPE_CAPABILITY)
      continue;
    RuleTable Table = operandRules(O.Kind);
    if (Table.Rules.empty())
      continue;
    uint32_t Value = I[Position];
    if (O.isUse()) {
      const Instruction &Named = Index.definition(Value);
      if (Named.opcode() != Op::OpConstant)
        continue;
      Value = Named[2];
    }
    // A block declares these members whether or not a shader uses them.
    if (O.Kind == SPV_OPERAND_TYPE_BUILT_IN &&
        is_contained({spv::BuiltIn::PointSize, spv::BuiltIn::ClipDistance,
                      spv::BuiltIn::CullDistance},
                     spv::BuiltIn(Value)))
      continue;
    addEnumerants(Table, Value);
  }
}

void Finder::visitType(const Instruction &I) {
  Type T = typeAt(Index, I.result());
  if (T.Opcode == Op::OpTypeInt && T.Width != 32)
    add(T.Width == 8    ? Int8Type
        : T.Width == 16 ? Int16Type
        : T.Width == 64 ? Int64Type
                        : OddIntegerType);
  if (T.Opcode == Op::OpTypeFloat && T.Width != 32)
    add(T.Width == 16 ? HalfType : DoubleType);
  if (T.Width == 8 || T.Width == 16)
    NarrowTypes[I.result()] = T.Opcode == Op::OpTypeFloat ? &HalfValue
                              : T.Width == 8              ? &Int8Value
                                                          : &Int16Value;
  if (const Rule *Lane = T.Opcode == Op::OpTypeVector
                             ? NarrowTypes.lookup(T.Element)
                             : nullptr)
    NarrowTypes[I.result()] = Lane;
  if (T.Opcode == Op::OpTypeVector && T.Count >= 8)
    add(LongVector);
  for (const auto &Memory : NarrowStorage)
    if (const Rule *Pointee = T.Storage == Memory.Storage
                                  ? NarrowTypes.lookup(T.Element)
                                  : nullptr)
      add(Memory.Narrow[Pointee != &Int8Value]);

  if (!T.Image)
    return;
  const Type::ImageShape &Image = *T.Image;
  if (IsKernel)
    add(Image.Access == spv::AccessQualifier::ReadWrite ? ReadWriteImage
                                                        : KernelImage);
  if (Image.Dim == spv::Dim::Cube && Image.IsArrayed)
    add(Image.IsStorage ? StorageCubeArray : SampledCubeArray);
  if (Image.IsStorage && Image.IsMultisampled &&
      Image.Dim != spv::Dim::SubpassData)
    add(StorageMultisample);
}

/// A shader may move narrow values without the capability to compute with
/// them. A kernel without Float16 may only point to a half.
void Finder::visitNarrowValue(const Instruction &I) {
  const Rule *Narrow = NarrowTypes.lookup(I.type());
  if (Narrow &&
      (IsKernel ? Narrow == &HalfValue
                : !is_contained({Op::OpLoad, Op::OpCopyObject, Op::OpFConvert,
                                 Op::OpSConvert, Op::OpUConvert},
                                I.opcode())))
    add(*Narrow);
}

void Finder::visitAtomic(const Instruction &I) {
  Type T =
      scalarTypeOf(Index, I.opcode() == Op::OpAtomicStore ? I[3] : I.result());
  size_t ByWidth = T.Width == 16 ? 0 : T.Width == 32 ? 1 : 2;
  if (I.opcode() == Op::OpAtomicFAddEXT)
    add(FloatAdd[ByWidth]);
  else if (I.opcode() == Op::OpAtomicFMinEXT ||
           I.opcode() == Op::OpAtomicFMaxEXT)
    add(FloatMinMax[ByWidth]);
  else if (T.Width == 64 && T.Opcode == Op::OpTypeInt)
    add(Atomic64);
}

void Finder::visitImageAccess(const Instruction &I) {
  bool IsWrite = I.opcode() == Op::OpImageWrite;
  Type T = scalarTypeOf(Index, I[IsWrite ? 0 : 2]);
  size_t Operands = IsWrite ? 3 : 4;
  if (IsKernel && I.size() > Operands &&
      I[Operands] & uint32_t(spv::ImageOperandsMask::Lod))
    add(MipLevel);
  if (IsKernel || !T.Image || T.Image->Dim == spv::Dim::SubpassData)
    return;
  if (T.Image->Format == spv::ImageFormat::Unknown)
    add(IsWrite ? WriteWithoutFormat : ReadWithoutFormat);
  if (T.Image->Dim == spv::Dim::Dim1D || T.Image->Dim == spv::Dim::Buffer)
    add(T.Image->Dim == spv::Dim::Dim1D ? StorageImage1D : StorageImageBuffer);
}

void Finder::visitPointerChoice(const Instruction &I) {
  if (!IsLogical)
    return;
  Type T = typeAt(Index, I.type());
  if (T.Opcode == Op::OpTypePointer &&
      T.Storage != spv::StorageClass::PhysicalStorageBuffer)
    add(T.Storage == spv::StorageClass::StorageBuffer ? BufferPointerChoice
                                                      : PointerChoice);
}

void Finder::visitEntryPoint(const Instruction &I) {
  auto IsOtherGlobal = [&](Id Value) {
    const Instruction &Variable = Index.definition(Value);
    return Variable.opcode() == Op::OpVariable &&
           !is_contained({spv::StorageClass::Input, spv::StorageClass::Output},
                         Variable.as<spv::StorageClass>(2));
  };
  ArrayRef<uint32_t> Listed = I.words().take_back(I.size() - 3);
  if (any_of(Listed, IsOtherGlobal))
    add(ListedGlobal);
  // Once is enough, and each walk may cover most of the module.
  else if (!Positions.contains(&UnlistedGlobal) &&
           any_of(Index.reachableFrom(I[1]), IsOtherGlobal))
    add(UnlistedGlobal);
}

void Finder::visit(const Instruction &I) {
  Current = &I;
  Op Opcode = I.opcode();
  addEnumerants(opcodeRules(), static_cast<uint32_t>(Opcode));
  visitOperands(I);
  visitNarrowValue(I);
  if (Opcode >= Op::OpTypeInt && Opcode <= Op::OpTypePointer)
    return visitType(I);
  if (isAtomic(Opcode))
    return visitAtomic(I);
  if (Opcode >= Op::OpSDot && Opcode <= Op::OpSUDotAccSat) {
    Type T = typeAt(Index, Index.definition(I[2]).type());
    bool IsBytes = T.Count == 4 && typeAt(Index, T.Element).Width == 8;
    return add(T.Opcode != Op::OpTypeVector ? PackedDot
               : IsBytes                    ? ByteDot
                                            : OtherDot);
  }

  switch (Opcode) {
  case Op::OpExtInstImport:
    if (I.string(1).starts_with("NonSemantic."))
      add(NonSemantic);
    return;
  case Op::OpExtInst:
    return addEnumerants(extendedRules(Index.definition(I[2]).string(1)), I[3]);
  case Op::OpEntryPoint:
    return visitEntryPoint(I);
  case Op::OpImageRead:
  case Op::OpImageWrite:
    return visitImageAccess(I);
  case Op::OpImageQueryLevels:
    if (IsKernel)
      add(MipLevel);
    return;
  case Op::OpSelect:
    if (Op Result = Index.definition(I.type()).opcode();
        is_contained({Op::OpTypeVector, Op::OpTypeArray, Op::OpTypeStruct,
                      Op::OpTypeMatrix},
                     Result) &&
        typeAt(Index, Index.definition(I[2]).type()).Opcode == Op::OpTypeBool)
      add(WholeSelect);
    [[fallthrough]];
  case Op::OpPhi:
  case Op::OpFunctionCall:
  case Op::OpPtrAccessChain:
  case Op::OpLoad:
  case Op::OpConstantNull:
    return visitPointerChoice(I);
  case Op::OpCopyMemory:
  case Op::OpCopyMemorySized:
    if (count_if(I.operands(), [](const Operand &O) {
          return O.Kind == SPV_OPERAND_TYPE_MEMORY_ACCESS;
        }) > 1)
      add(TwoAccesses);
    return;
  case Op::OpDecorate:
    if (I.as<spv::Decoration>(1) == spv::Decoration::NonWritable &&
        Index.definition(I[0]).opcode() == Op::OpVariable &&
        is_contained({spv::StorageClass::Function, spv::StorageClass::Private},
                     Index.definition(I[0]).as<spv::StorageClass>(2)))
      add(ReadOnlyVariable);
    return;
  case Op::OpGroupNonUniformBroadcast:
  case Op::OpGroupNonUniformQuadBroadcast:
    if (!constantAt(Index, I[4]))
      add(VariableLane);
    return;
  case Op::OpBranchConditional:
    if (I[1] == I[2])
      add(SameTargets);
    return;
  default:
    return;
  }
}

std::vector<Need> Finder::run() {
  if (Index.module().EntryPoints.empty())
    add(Library);
  Index.module().forEach([&](const Instruction &I) { visit(I); });
  return std::move(Needs);
}

std::vector<Need> findNeeds(const ModuleIndex &Index) {
  return Finder(Index).run();
}

std::string Need::describe() const {
  std::string Text = (Kind + (Kind.empty() ? "" : " ") + Asks->Name).str();
  std::string User =
      Users.empty()
          ? Text
          : opcodeRules().nameOf(static_cast<uint32_t>(Users[0]->opcode()));
  return User == Text ? Text : Text + " in " + User;
}

} // namespace gpucc::spirv
