#include "gpucc/API/Launch.h"
#include "gpucc/Driver/Driver.h"
#include "gpucc/Interface/Reports.h"
#include "gpucc/Launcher/Arguments.h"
#include "gpucc/Launcher/Launcher.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include <mutex>

using namespace llvm;

namespace gpucc::api {

/// The host's numbers have to be the kernel's. Bytes may stand for anything in
/// a buffer, and uint16_t for half.
static Error checkNumbers(const KernelInterface &Interface, TypeId Id,
                          const Argument &Given) {
  const TypeLayout *Type = &Interface.Types[Id];
  while (Type->hasElement() && Type->Kind != TypeKind::Pointer)
    Type = &Interface.Types[Type->Element];
  if (!Given.NumberBytes || !Type->Size || Type->isRecord() ||
      (Given.Kind == Argument::Buffer && Given.NumberBytes == 1))
    return Error::success();
  bool IsFloat = Type->Kind == TypeKind::Float && Type->Size != 2;
  if (Given.IsFloat == IsFloat && Given.NumberBytes == Type->Size)
    return Error::success();
  return createStringError("it is given " + Twine(8 * Given.NumberBytes) +
                           (Given.IsFloat ? "-bit floats" : "-bit integers") +
                           " for '" + Type->Name + "'");
}

static Argument::Kinds kindFor(const TypeLayout &Type) {
  if (Type.Kind == TypeKind::Pointer)
    return Type.Space == AddressSpace::Local ? Argument::Local
                                             : Argument::Buffer;
  return Type.Kind == TypeKind::Image     ? Argument::Image
         : Type.Kind == TypeKind::Sampler ? Argument::Sampler
                                          : Argument::Value;
}

static Error bind(const KernelInterface &Interface, const Parameter &P,
                  const Argument &Given, opencl::Argument &A) {
  static constexpr StringLiteral Kinds[] = {
      "a value", "a buffer", "local memory", "an image", "a sampler"};
  const TypeLayout &Type = Interface.typeOf(P);
  if (Type.Kind == TypeKind::Opaque)
    return createStringError("the library cannot make one");
  if (Given.Kind != kindFor(Type))
    return createStringError("it is given " + Kinds[Given.Kind] +
                             ", and takes " + Kinds[kindFor(Type)]);
  std::string Size = std::to_string(Given.Bytes.size());
  switch (Given.Kind) {
  case Argument::Local:
    A.Kind = opencl::Argument::Local;
    return bytesIn(Given.Settings, Interface.pointeeSize(P))
        .moveInto(A.LocalBytes);
  case Argument::Sampler:
    return bindSampler(Given.Settings, A);
  case Argument::Image: {
    BoundArgument Bound;
    if (Error E = bindImage(Type, "image:" + Given.Settings, Bound))
      return E;
    A = std::move(Bound.ForDevice);
    if (A.Bytes.size() != Given.Bytes.size())
      return createStringError("it is given " + Size +
                               " bytes, and that image has " +
                               Twine(A.Bytes.size()));
    break;
  }
  case Argument::Buffer:
    if (Error E = checkNumbers(Interface, Type.Element, Given))
      return E;
    if (Given.Bytes.size() % Interface.pointeeSize(P))
      return createStringError("its " + Size +
                               " bytes are not whole elements of " +
                               Twine(Interface.pointeeSize(P)));
    A.Kind = opencl::Argument::Buffer;
    break;
  case Argument::Value:
    if (Error E = checkNumbers(Interface, P.Type, Given))
      return E;
    if (Given.Bytes.size() != std::max<uint64_t>(Type.Size, 1))
      return createStringError("it is given " + Size + " bytes, and takes " +
                               Twine(Type.Size));
  }
  A.Bytes = Given.Bytes;
  A.ReadBack =
      Given.IsWritable && !Type.ReadOnly && Given.Kind != Argument::Value;
  return Error::success();
}

/// Two that start at one place are one buffer. Other overlaps would not be.
static Error findSharing(ArrayRef<Argument> Given, size_t Index,
                         opencl::Argument &A) {
  auto Start = [](const Argument &Of) { return uintptr_t(Of.Home); };
  const Argument &Own = Given[Index];
  for (auto [Earlier, Other] : enumerate(Given.take_front(Index))) {
    if (Own.Kind != Argument::Buffer || Other.Kind != Argument::Buffer ||
        !(Own.IsWritable || Other.IsWritable) ||
        Start(Own) >= Start(Other) + Other.Bytes.size() ||
        Start(Other) >= Start(Own) + Own.Bytes.size())
      continue;
    if (Start(Own) != Start(Other) || Own.Bytes.size() != Other.Bytes.size())
      return createStringError("it overlaps a part of an earlier buffer");
    A.SameAs = Earlier;
    break;
  }
  return Error::success();
}

static Expected<KernelInterface> interfaceOf(const spirv::Module &M) {
  Expected<std::vector<std::string>> Documents = spirv::embeddedInterfaces(M);
  if (!Documents)
    return Documents.takeError();
  std::optional<KernelInterface> Interface;
  if (Error E = joinInterfaces(*Documents).moveInto(Interface))
    return E;
  if (!Interface)
    return createStringError("the module has no kernel interface");
  return std::move(*Interface);
}

static Error checkRange(const Range &Over) {
  size_t Rank = Over.Global.size();
  if (!Rank || Rank > 3 || is_contained(Over.Global, 0U) ||
      is_contained(Over.Local, 0U))
    return createStringError("a range has one to three positive numbers");
  for (size_t Other : {Over.Local.size(), Over.Offset.size()})
    if (Other && Other != Rank)
      return createStringError(
          "the parts of the range differ in their dimensions");
  return Error::success();
}

static Expected<Timing> run(StringRef Bytes, const std::string &Name,
                            const Range &Over, ArrayRef<Argument> Given,
                            const std::string &Device) {
  Expected<spirv::Module> M = spirv::read(Bytes);
  if (Error E =
          M ? joinErrors(checkLaunchable(*M), checkRange(Over)) : M.takeError())
    return E;
  M->ByteSwapped = false;
  KernelInterface Interface;
  const FunctionInterface *Kernel = nullptr;
  if (Error E = interfaceOf(*M).moveInto(Interface))
    return E;
  if (Error E = chooseKernel(Interface, Name).moveInto(Kernel))
    return E;
  if (Given.size() != Kernel->declaredArguments())
    return createStringError(Twine(Given.size()) + " arguments are given to " +
                             signatureOf(*Kernel));

  opencl::Launch What;
  What.Global = Over.Global;
  What.Local = Over.Local;
  What.Offset = Over.Offset;
  for (auto [Index, One] : enumerate(Given)) {
    const Parameter &P = Kernel->Arguments[Index];
    opencl::Argument &A = What.Arguments.emplace_back();
    if (Error E = joinErrors(bind(Interface, P, One, A),
                             findSharing(Given, Index, A)))
      return createStringError("argument '" + P.Name + "' (" + P.TypeName +
                               "): " + toString(std::move(E)));
    A.Name = P.Name;
  }
  Expected<Timing> Ran = gpucc::launch(*M, Interface, *Kernel, What, {Device});
  for (auto [One, A] : zip(Given, What.Arguments))
    if (Ran && A.ReadBack)
      A.Bytes.copy(static_cast<char *>(const_cast<void *>(One.Home)),
                   One.Bytes.size());
  return Ran;
}

Launched launch(std::string_view Module, const std::string &Kernel,
                const Range &Over, const std::vector<Argument> &Arguments,
                const std::string &Device) {
  // The process has one connection to each loader.
  static std::mutex Lock;
  std::lock_guard Guard(Lock);
  const char *Usual = getenv("GPUCC_DEVICE");
  Expected<Timing> Ran = run(Module, Kernel, Over, Arguments,
                             Device.empty() && Usual ? Usual : Device);
  if (!Ran)
    return {toString(Ran.takeError())};
  return {"", Ran->Device, Ran->Seconds};
}

} // namespace gpucc::api
