// gpucc run: compiles a kernel, launches it once, and shows the results.

#include "Common.h"
#include "gpucc/Device/Vulkan.h"
#include "gpucc/Interface/Reports.h"
#include "gpucc/Launcher/Arguments.h"
#include "gpucc/Launcher/Launcher.h"
#include "gpucc/SPIRV/ModuleIndex.h"
#include "gpucc/Support/Blame.h"
#include "gpucc/Support/ChildProcess.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Expected.h"
#include "gpucc/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr StringLiteral Help =
    R"(USAGE: gpucc run FILE... [compile flags] [--kernel NAME] --global X[,Y,Z] [--local X[,Y,Z]]
                 [--device TEXT] [--spec ID=VALUE] [--save NAME=FILE.npy] NAME=VALUE...

Runs one kernel, and prints each buffer and image that it can write. The device is an OpenCL one,
or a Vulkan one if the target environment or the module is Vulkan's.

  a=2.5  v=1,2,3,4  p='{1,2.5}'    a scalar, a vector, a struct
  x=1,2,3,4  y=@y.npy  z=null      a buffer
  w=same:x                         the buffer of an earlier argument
  out=zeros:1024  tmp=local:256    a zeroed buffer or local memory, of so many elements
  x=range:8  y=random:8            0, 1, 2 and so on; the same random numbers at every run
  z=fill:8:1.5                     so many times one value
  img=@img.npy  img=image:64x64    an image; settings such as :r or :unorm8 may follow
  s=sampler:linear,normalized      a sampler; also none, edge, clamp, repeat or mirror

  --kernel NAME      needed if there are several
  --device TEXT      part of the name of a device or its platform; $GPUCC_DEVICE by default
  --offset X[,Y,Z]   the global offset
  --repeat N         run N times on the same buffers, and give the shortest time
  --spec ID=VALUE    set a specialisation constant, by its id or its name
  --save NAME=FILE   save a result, and do not print it

With -fsanitize=address, an access outside a buffer or an array is an error at its line.
)";

struct Request {
  std::optional<std::string> Kernel, Global, Local;
  std::string Device;
  std::vector<std::string> Values, Saves, Constants;
  std::optional<std::string> Offset, Repeats;
  /// The command, but for what it saves.
  std::vector<std::string> Again;
};

} // namespace

static Error parseSize(StringRef Flag, StringRef Text,
                       std::vector<size_t> &Size) {
  for (StringRef Length : split(Text, ','))
    if (Length.getAsInteger(10, Size.emplace_back()) || !Size.back() ||
        Size.size() > 3)
      return createStringError(
          Flag + " takes one to three positive numbers, not '" + Text + "'");
  return Error::success();
}

static Error setSizes(const Request &R, opencl::Launch &L) {
  if (!R.Global)
    return createStringError(
        "--global is missing; it gives the number of work-items");
  if (Error E = parseSize("--global", *R.Global, L.Global))
    return E;
  if (R.Local)
    if (Error E = parseSize("--local", *R.Local, L.Local))
      return E;
  if (R.Local && L.Local.size() != L.Global.size())
    return createStringError("--local needs as many dimensions as --global");

  if (R.Repeats &&
      (StringRef(*R.Repeats).getAsInteger(10, L.Repeats) || !L.Repeats))
    return createStringError("--repeat takes a positive number, not '" +
                             *R.Repeats + "'");
  if (R.Offset) {
    for (StringRef Number : split(*R.Offset, ','))
      if (Number.getAsInteger(10, L.Offset.emplace_back()))
        return createStringError("--offset takes numbers, not '" + *R.Offset +
                                 "'");
    if (L.Offset.size() != L.Global.size())
      return createStringError("--offset needs as many dimensions as --global");
  }
  return Error::success();
}

static Error setConstant(const spirv::ModuleIndex &Index, StringRef Setting,
                         opencl::Launch &L) {
  auto [Key, Text] = Setting.split('=');
  for (const spirv::Instruction &I : Index.module().Globals) {
    auto SpecId = I.type()
                      ? Index.decoration(I.result(), spv::Decoration::SpecId)
                      : std::nullopt;
    uint32_t Id = SpecId ? (*SpecId->Source)[SpecId->FirstArgument] : 0;
    if (!SpecId || (Key != std::to_string(Id) && Key != Index.name(I.result())))
      continue;
    const spirv::Instruction &Type = Index.definition(I.type());
    uint64_t Size = Type.opcode() == spv::Op::OpTypeBool ? 1 : Type[1] / 8;
    // A kernel's integers have no sign of their own.
    TypeKind Kind = Type.opcode() == spv::Op::OpTypeBool    ? TypeKind::Bool
                    : Type.opcode() == spv::Op::OpTypeFloat ? TypeKind::Float
                    : Text.starts_with("-") ? TypeKind::Signed
                                            : TypeKind::Unsigned;
    if (Error E = parseValues(scalarType(Kind, Size), 0, Text)
                      .moveInto(L.SpecializationConstants[Id]))
      return createStringError("specialisation constant '" + Key +
                               "': " + toString(std::move(E)));
    return Error::success();
  }
  return createStringError("the module has no specialisation constant '" + Key +
                           "'");
}

/// Splits each "name=text", by the position of the argument that it names.
static Expected<std::vector<std::optional<StringRef>>>
byArgument(const FunctionInterface &Kernel, ArrayRef<std::string> Settings) {
  std::vector<std::optional<StringRef>> Texts(Kernel.declaredArguments());
  for (StringRef Setting : Settings) {
    auto [Name, Text] = Setting.split('=');
    size_t Index = 0;
    while (Index < Texts.size() && Kernel.Arguments[Index].Name != Name &&
           Name != "arg" + std::to_string(Index))
      ++Index;
    if (Index == Texts.size())
      return createStringError("the kernel has no argument '" + Name + "'");
    if (Texts[Index] || Text.empty())
      return createStringError(
          "argument '" + Name +
          (Text.empty() ? "' needs a value" : "' is given twice"));
    Texts[Index] = Text;
  }
  return Texts;
}

static Error bindAll(const KernelInterface &Interface,
                     const FunctionInterface &Kernel, const Request &R,
                     std::vector<BoundArgument> &Bound,
                     std::vector<std::optional<StringRef>> &Saves) {
  std::vector<std::optional<StringRef>> Texts;
  if (Error E = joinErrors(byArgument(Kernel, R.Values).moveInto(Texts),
                           byArgument(Kernel, R.Saves).moveInto(Saves)))
    return E;
  Error Errors = Error::success();
  for (auto [Index, P, Text, Save] : enumerate(
           ArrayRef(Kernel.Arguments).take_front(Texts.size()), Texts, Saves)) {
    BoundArgument &A = Bound.emplace_back();
    std::string Name = P.Name.empty() ? "arg" + std::to_string(Index) : P.Name;
    Error E = !Text ? createStringError("argument '" + Name + "' (" +
                                        P.TypeName + ") is missing")
              : Text->starts_with("same:")
                  ? shareBuffer(Interface, P, Text->split(':').second,
                                ArrayRef(Bound).drop_back())
                        .moveInto(A)
                  : bindArgument(Interface, P, *Text).moveInto(A);
    A.ForDevice.Name = Name;
    if (!E && Save && A.ForDevice.Kind != opencl::Argument::Buffer &&
        A.ForDevice.Kind != opencl::Argument::Image)
      E = createStringError("only a buffer or an image can be saved, and '" +
                            Name + "' is neither");
    Errors = joinErrors(std::move(Errors), std::move(E));
  }
  return Errors;
}

/// The command line can add to what a finished module says.
static BuildOptions buildOptionsIn(const Options &Opts) {
  BuildOptions Given;
  for (const char *Option :
       {option::RoundCorrectly, option::WholeGroups, option::FlushDenormals})
    if (is_contained(Opts.ClangFlags, Option))
      Given.insert(Option);
  return Given;
}

/// A second run, with checks, can tell the line and the buffer.
static std::string describeWildAccess(const Request &R,
                                      const KernelInterface &Interface,
                                      const FunctionInterface &Kernel) {
  std::string Fault =
      "kernel '" + printable(Kernel.Name) +
      "' made an invalid access while it ran, or crashed its driver";
  if (Interface.Checks)
    return Fault;
  std::vector<std::string> Command = {
      sys::fs::getMainExecutable(nullptr, nullptr), "run",
      "-fsanitize=address"};
  append_range(Command, R.Again);
  constexpr uint64_t Seconds = 8;
  if (auto Checked = expectedToOptional(ChildProcess::start(Command))) {
    std::string Errors = (*Checked)->finish("", Seconds).Errors;
    for (StringRef Line : split(Errors, '\n'))
      if (Line.consume_front("gpucc: error: ") && Line.contains("work-item ("))
        return Fault + "\ngpucc: note: " + Line.str();
  }
  return Fault;
}

static Error launch(const Request &R, const Options &Opts,
                    const spirv::Module &M, const KernelInterface &Interface) {
  const FunctionInterface *Kernel = nullptr;
  if (Error E = chooseKernel(Interface, R.Kernel).moveInto(Kernel))
    return E;
  std::vector<BoundArgument> Bound;
  std::vector<std::optional<StringRef>> Saves;
  if (Error E = bindAll(Interface, *Kernel, R, Bound, Saves))
    return createStringError(toString(std::move(E)) + "\n  " +
                             signatureOf(*Kernel));
  for (auto [A, Save] : zip(Bound, Saves))
    if (Save)
      if (Error E =
              claimOutput(*Save, "the contents of '" + A.ForDevice.Name + "'"))
        return E;

  opencl::Launch L;
  if (Error E = setSizes(R, L))
    return E;
  spirv::ModuleIndex Index(M);
  for (StringRef Setting : R.Constants)
    if (Error E = setConstant(Index, Setting, L))
      return E;

  setCrashActivity("running the kernel");
  for (BoundArgument &A : Bound)
    L.Arguments.push_back(std::move(A.ForDevice));
  // A runtime for CPUs runs the kernel in this process.
  std::function<std::string()> Describe = [&] {
    return describeWildAccess(R, Interface, *Kernel);
  };
  blameInvalidAccesses(&Describe);
  Expected<Timing> Ran =
      launch(M, Interface, *Kernel, L,
             {R.Device, buildOptionsIn(Opts), Opts.Environment.profile()});
  blameInvalidAccesses(nullptr);
  // The kernel's own printing comes first.
  fflush(stdout);
  if (!Ran)
    return Ran.takeError();

  for (auto [A, Result, Save] : zip(Bound, L.Arguments, Saves)) {
    A.ForDevice = std::move(Result);
    if (Save) {
      if (Error E = writeFile(*Save, A.toNumPy()))
        return E;
    } else if (A.ForDevice.ReadBack && !A.ForDevice.Bytes.empty()) {
      outs() << printable(A.ForDevice.Name + " = " + A.format(Interface))
             << '\n';
    }
  }
  outs().flush();
  errs() << printable(Kernel->Name) << " ran in "
         << format("%.3f", Ran->Seconds * 1e3) << " ms on " << Ran->Device
         << '\n';
  return Error::success();
}

/// Only now is the device known. If the kernel is beyond its limits, a compile
/// for that device says so at the line.
static std::optional<Product> compile(const Request &R, Options Opts,
                                      ArrayRef<Input> Inputs) {
  std::optional<Product> Built = buildInMemory(Opts, Inputs);
  const FunctionInterface *Kernel =
      Built && Built->Interface
          ? expectedToOptional(chooseKernel(*Built->Interface, R.Kernel))
                .value_or(nullptr)
          : nullptr;
  if (!Kernel || !Built->Interface->IsVulkan)
    return Built;
  Result<std::vector<vulkan::Device>> Devices = vulkan::findDevices(R.Device);
  if (!Devices || vulkan::exceededLimits(*Built->Interface, *Kernel,
                                         Devices->front().Profile)
                      .empty())
    return Built;
  Opts.Environment.narrowTo({std::nullopt, Devices->front().Profile});
  return buildInMemory(Opts, Inputs);
}

/// A finished module runs as it is; anything else is compiled and linked.
static std::optional<Product> obtainModule(const Request &R,
                                           const Options &Opts) {
  std::vector<Input> Inputs;
  for (const InputName &Name : Opts.Inputs)
    if (!succeeded(Input::read(Name).moveInto(Inputs.emplace_back())))
      return std::nullopt;
  if (any_of(Inputs,
             [](const Input &In) { return In.Kind == InputKind::ELF; }) ||
      (Opts.ExplicitTarget && Triple(Opts.ExplicitTarget->Triple).isAMDGCN())) {
    succeeded(createStringError("gpucc run takes SPIR-V to an OpenCL device, "
                                "and cannot run AMDGPU code"));
    return std::nullopt;
  }
  if (Inputs.size() > 1 || Inputs[0].Kind != InputKind::SPIRV)
    return compile(R, Opts, Inputs);
  std::optional<Described> Binary = reported(describeBinary(Inputs[0]));
  if (!Binary)
    return std::nullopt;
  if ((Opts.Environment.isVulkan() && !Binary->Interface.IsVulkan) ||
      (Opts.ChecksAccesses && !Binary->Interface.Checks))
    return compile(R, Opts, Inputs);
  return Product{Inputs[0].Contents->getBuffer().str(),
                 std::move(Binary->Interface)};
}

static bool isSetting(StringRef Argument) {
  StringRef Name = Argument.split('=').first;
  return Name != Argument && !Name.empty() &&
         Name.find_first_of("./") == StringRef::npos;
}

bool runKernel(ArrayRef<std::string> Arguments) {
  CommandLine Line(Arguments);
  if (Line.wantsHelp())
    return succeeded(writeFile("-", Help));
  const char *Usual = getenv("GPUCC_DEVICE");
  std::vector<std::string> Saves = Line.takeAll("--save"), Again = Line.rest();
  Request R = {Line.take("--kernel"),
               Line.take("--global"),
               Line.take("--local"),
               Line.take("--device").value_or(Usual ? Usual : ""),
               {},
               Saves,
               Line.takeAll("--spec"),
               Line.take("--offset"),
               Line.take("--repeat"),
               Again};
  std::optional<Options> Opts = reported(Line.finish());
  if (!Opts)
    return false;
  erase_if(Opts->Inputs, [&](const InputName &Name) {
    if (isSetting(Name.Path))
      R.Values.push_back(Name.Path);
    return isSetting(Name.Path);
  });
  if (Opts->Inputs.empty())
    return succeeded(
        createStringError("gpucc run needs a file; see gpucc run --help"));
  if (Opts->Goal != Stage::Module || Opts->EmitLLVM || !Opts->Output.empty())
    return succeeded(
        createStringError("gpucc run writes no module, so it takes no -c, -S, "
                          "-E, -emit-llvm or -o"));

  std::optional<Product> Built = obtainModule(R, *Opts);
  if (!Built)
    return false;
  if (!Built->Interface)
    return succeeded(noInterface(Opts->Inputs[0].Path));
  std::optional<spirv::Module> M = reported(spirv::read(Built->Bytes));
  if (!M)
    return false;
  M->ByteSwapped = false;
  return succeeded(checkLaunchable(*M)) &&
         succeeded(launch(R, *Opts, *M, *Built->Interface));
}

} // namespace gpucc
