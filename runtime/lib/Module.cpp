#include "Module.h"
#include <algorithm>
#include <cstring>

namespace gpucc::hip {

template <typename T>
static const T *findSymbol(const std::vector<T> &All, const std::string &Name) {
  auto Found = std::find_if(All.begin(), All.end(),
                            [&](const T &One) { return One.Symbol == Name; });
  return Found == All.end() ? nullptr : &*Found;
}

uint64_t Kernel::maxDynamicBytes(const Device &D) const {
  auto Less = [](uint64_t A, uint64_t B) { return A - std::min(A, B); };
  return Less(
      std::min(D.SharedBytes,
               Less(D.LocalBytes, Needs->ScratchBytes + Needs->PaddingBytes)),
      Needs->SharedBytes);
}

std::vector<Kernel::Argument> argumentsOf(const KernelInterface &Interface,
                                          const FunctionInterface &Signature) {
  std::vector<Kernel::Argument> Arguments;
  for (const Parameter &P : Signature.Arguments) {
    const TypeLayout &Type = Interface.typeOf(P);
    bool IsPointer = Type.Kind == TypeKind::Pointer;
    if (P.Passing != PassingKind::Ignored)
      Arguments.push_back(
          {&P, P.Offset, IsPointer ? sizeof(void *) : Type.Size, IsPointer,
           IsPointer ? Interface.Types[Type.Element].Align : 1});
  }
  return Arguments;
}

static bool hasPointers(const KernelInterface &Interface, TypeId Id) {
  const TypeLayout &Type = Interface.Types[Id];
  if (Type.Kind == TypeKind::Array)
    return hasPointers(Interface, Type.Element);
  return Type.Kind == TypeKind::Pointer ||
         std::any_of(
             Type.Members.begin(), Type.Members.end(),
             [&](const Member &M) { return hasPointers(Interface, M.Type); });
}

/// Of a value at \p Offset, those that end by \p End.
static void addPointers(const KernelInterface &Interface, TypeId Id,
                        size_t Offset, size_t End,
                        std::vector<Kernel::PointerPlace> &Pointers) {
  const TypeLayout &Type = Interface.Types[Id];
  if (Type.Kind == TypeKind::Pointer && Offset + sizeof(void *) <= End)
    Pointers.push_back({Offset, hasPointers(Interface, Type.Element)});
  for (const Member &M : Type.Members)
    addPointers(Interface, M.Type, Offset + M.offset(), End, Pointers);
  if (Type.Kind != TypeKind::Array)
    return;
  size_t Step = Interface.Types[Type.Element].Size;
  for (size_t I = 0; Step && I < Type.Count && Offset + I * Step < End; ++I)
    addPointers(Interface, Type.Element, Offset + I * Step, End, Pointers);
}

static std::string initialBytes(const offload::Manifest &M) {
  std::string Bytes(M.BlockSize, '\0');
  for (const offload::InitialBytes &Part : M.Initial)
    Bytes.replace(Part.Offset, Part.Bytes.size(), Part.Bytes);
  return Bytes;
}

Module::Module(Image Loaded) : Code(std::move(Loaded)) {
  // Clang keeps a managed variable's first value under a second name.
  const offload::Manifest &M = Code->Manifest;
  for (const offload::Variable &V : M.Variables)
    if (const auto *First = findSymbol(M.Variables, V.Symbol + ".managed"))
      addManaged(V.Symbol, initialBytes(M).data() + First->Offset, First->Size,
                 M.BlockAlign);
}

Module::~Module() {
  // At exit, a destructor that is yet to run may read a managed variable.
  if (!hasShutDown())
    for (const AllocationRef &Storage : OwnManaged)
      withdraw(*Storage);
  for (const auto &[D, I] : Instances)
    if (I.Variables)
      withdraw(*I.Variables);
}

const Image &Module::image() {
  if (!Code)
    Code = readImage(offload::bundleAt(Bundle), backend().codeFormat());
  return *Code;
}

void Module::initialize(Allocation &Variables) {
  const offload::Manifest &M = image().Manifest;
  std::string Bytes = initialBytes(M);
  for (uint64_t Offset : M.Relocations) {
    uint64_t Address = 0;
    memcpy(&Address, &Bytes[Offset], sizeof Address);
    Address += uintptr_t(Variables.Start);
    memcpy(&Bytes[Offset], &Address, sizeof Address);
  }
  for (const auto &[Name, Storage] : Managed) {
    const offload::Variable *Pointer = findSymbol(M.Variables, Name);
    if (!Pointer || Pointer->Size != sizeof(uint64_t))
      continue;
    if (!Storage)
      fail(hipErrorNotSupported,
           "the __managed__ variable '" + Name + "' has no managed memory");
    auto Address = uint64_t(Storage->Start);
    memcpy(&Bytes[Pointer->Offset], &Address, sizeof Address);
  }
  Variables.write(0, Bytes.data(), Bytes.size());
}

char *Module::variablesOn(Device &D) {
  const offload::Manifest &M = image().Manifest;
  if (!M.BlockSize)
    return nullptr;
  AllocationRef &Variables = Instances[&D].Variables;
  if (!Variables) {
    auto New = std::make_shared<Allocation>(
        MemoryKind::Device, M.BlockSize, D,
        std::max<size_t>(M.BlockAlign, Allocation::DefaultAlignment));
    New->BelongsToModule = true;
    initialize(*New);
    publish(Variables = New);
  }
  return Variables->Start;
}

Program &Module::programOn(Device &D) {
  if (unsigned Lanes = image().Manifest.WarpSize; Lanes != D.WarpSize)
    fail(hipErrorNoBinaryForGpu,
         "the device code is for warps of " + std::to_string(Lanes) +
             " threads, and those of '" + D.Name + "' have " +
             std::to_string(D.WarpSize) +
             "; set GPUCC_WARP_SIZE=" + std::to_string(Lanes));
  std::unique_ptr<Program> &Built = Instances[&D].Built;
  if (!Built)
    Built = backend().build(image(), D);
  return *Built;
}

bool Module::hasKernel(const std::string &Symbol) {
  std::lock_guard Guard(Lock);
  return findSymbol(image().Manifest.Kernels, Symbol);
}

Kernel &Module::kernel(const std::string &Symbol, Device &D) {
  std::lock_guard Guard(Lock);
  std::map<std::string, Kernel> &Kernels = Instances[&D].Kernels;
  if (auto Found = Kernels.find(Symbol); Found != Kernels.end())
    return Found->second;

  requireDriver();
  Kernel K = {};
  K.Signature = findSymbol(image().Interface.Functions, Symbol);
  K.Needs = findSymbol(image().Manifest.Kernels, Symbol);
  if (!K.Signature || !K.Needs)
    fail(hipErrorInvalidDeviceFunction,
         "the device code has no kernel '" + Symbol + "'");
  if (K.Needs->takes(offload::HiddenArgument::Checks)) {
    if (!image().Interface.Checks)
      fail(hipErrorInvalidImage, "the interface lacks the kernels' checks");
    K.Checks = &*image().Interface.Checks;
  }
  K.Name = K.Signature->Name;
  K.Arguments = argumentsOf(image().Interface, *K.Signature);
  for (const Kernel::Argument &A : K.Arguments) {
    K.ArgumentBytes = std::max(K.ArgumentBytes, A.Offset + A.Size);
    addPointers(image().Interface, A.Declared->Type, A.Offset,
                A.Offset + A.Size, K.Pointers);
  }
  K.Variables = variablesOn(D);
  K.Built = programOn(D).pipeline(Symbol);
  K.DeviceMaxThreads = std::min(K.Built->MaxThreads, D.MaxThreads);
  return Kernels.emplace(Symbol, std::move(K)).first->second;
}

std::optional<MemoryRange> Module::variable(const std::string &Symbol,
                                            Device &D) {
  std::lock_guard Guard(Lock);
  if (auto Found = Managed.find(Symbol);
      Found != Managed.end() && Found->second)
    return MemoryRange{Found->second->Start, Found->second->Size};
  const offload::Variable *V = findSymbol(image().Manifest.Variables, Symbol);
  if (!V)
    return std::nullopt;
  return MemoryRange{variablesOn(D) + V->Offset, V->Size};
}

void *Module::addManaged(const std::string &Symbol, const void *Initial,
                         size_t Size, size_t Alignment) {
  std::lock_guard Guard(Lock);
  AllocationRef &Storage = Managed[Symbol];
  Storage = std::make_shared<Allocation>(
      MemoryKind::Managed, std::max<size_t>(Size, 1), currentDevice(),
      std::max(Alignment, Allocation::DefaultAlignment));
  Storage->BelongsToModule = true;
  Storage->write(0, Initial, Size);
  publish(OwnManaged.emplace_back(Storage));
  return Storage->Start;
}

void Module::bindManaged(const std::string &Symbol, AllocationRef Storage) {
  std::lock_guard Guard(Lock);
  Managed[Symbol] = std::move(Storage);
}

void Module::reset(Device &D) {
  std::lock_guard Guard(Lock);
  if (const AllocationRef &Variables = Instances[&D].Variables)
    initialize(*Variables);
}

} // namespace gpucc::hip
