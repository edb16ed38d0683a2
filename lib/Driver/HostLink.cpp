// Builds a program or a shared library, as hipcc does.
//
// Clang's driver knows the system's start-up files and libraries, and gives the
// linker's command. lld runs that in this process, unless another is asked for.

#include "HIPRuntime.h"
#include "Offload.h"

#include "gpucc/Support/ChildProcess.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Installation.h"
#include "gpucc/Support/LLD.h"
#include "gpucc/Support/Transcript.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpucc {

/// The libraries that -l finds through -L. A static one may hold device code.
static std::vector<std::string> namedLibraries(const Options &Opts) {
  std::vector<std::string> Paths;
  for (const LinkerInput &Flag : Opts.LinkerInputs) {
    StringRef Name = Flag.Spelling.front();
    if (!Name.consume_front("-l"))
      continue;
    std::vector<std::string> Candidates;
    for (const std::string &Folder : Opts.LibraryFolders)
      if (Name.starts_with(":"))
        Candidates.push_back((Folder + "/" + Name.drop_front()).str());
      else
        for (StringRef Kind : {".so", ".a"})
          Candidates.push_back((Folder + "/lib" + Name + Kind).str());
    auto Found = find_if(Candidates, [](const std::string &Path) {
      return sys::fs::exists(Path);
    });
    if (Found != Candidates.end())
      Paths.push_back(*Found);
  }
  return Paths;
}

static std::optional<std::vector<std::string>>
linkerCommand(const Options &Opts, ArrayRef<std::string> Files,
              StringRef Output) {
  std::vector<std::string> Arguments = {
      "--driver-mode=g++", "--target=" + Opts.HostTriple, "-Qunused-arguments",
      "-o", Output.str()};
  append_range(Arguments, Opts.ClangFlags);
  const LinkerInput *Flag = Opts.LinkerInputs.data(),
                    *End = Flag + Opts.LinkerInputs.size();
  for (auto [Position, File] : enumerate(Files)) {
    for (; Flag != End && Flag->Position <= Position; ++Flag)
      append_range(Arguments, Flag->Spelling);
    append_range(Arguments, std::vector<std::string>{"-Xlinker", File});
  }
  for (; Flag != End; ++Flag)
    append_range(Arguments, Flag->Spelling);
  // A Makefile for hipcc may name AMD's runtime itself.
  erase(Arguments, "-lamdhip64");
  // Either runtime has hipRTC in it.
  if (Opts.LinkRuntime && Opts.ROCmPath.empty())
    erase(Arguments, "-lhiprtc");
  return planLink(Arguments);
}

static Error runLinker(const Options &Opts, ArrayRef<std::string> Command,
                       const LinkFiles &Files) {
  setCrashActivity("running the host's linker");
  if (!Opts.NamesLinker)
    return runLLD(Command.drop_front(), Files);
  auto Linker = ChildProcess::start(Command);
  if (!Linker)
    return createStringError("cannot start the linker '" + Command[0] +
                             "': " + toString(Linker.takeError()));
  ChildProcess::Result Result = (*Linker)->finish("", /*Seconds=*/0);
  messages() << Result.Output << Result.Errors;
  return Result.Failure.empty()
             ? Error::success()
             : createStringError("the linker '" + Command[0] + "' " +
                                 Result.Failure);
}

bool showLinkerVersion(const Options &Opts) {
  if (!Opts.NamesLinker)
    return succeeded(writeFile("-", "LLD " LLVM_VERSION_STRING
                                    " (compatible with GNU linkers)\n"));
  auto Command = linkerCommand(Opts, {}, "/dev/null");
  if (!Command)
    return false;
  auto Linker = reported(ChildProcess::start({Command->front(), "--version"}));
  return Linker &&
         succeeded(writeFile("-", (*Linker)->finish("", /*Seconds=*/0).Output));
}

/// Whether a program has AddressSanitizer, and leaves its defaults alone.
static bool needsLeakList(ArrayRef<std::string> Command,
                          ArrayRef<MemoryBufferRef> Objects) {
  return any_of(Command,
                [](StringRef Word) {
                  return Word.contains("libclang_rt.asan-");
                }) &&
         none_of(Objects, [](MemoryBufferRef Object) {
           return Object.getBuffer().contains("__lsan_default_");
         });
}

/// \p Made has an object for each input, and perhaps one for the device code.
static Expected<std::string> link(const Options &Opts, ArrayRef<Input> Inputs,
                                  ArrayRef<MemoryBufferRef> Made,
                                  ArrayRef<TargetID> Devices,
                                  StringRef Output) {
  LinkFiles Files;
  std::vector<std::string> Paths(Made.size());
  for (auto [Index, Object] : enumerate(Made))
    if (Index < Inputs.size() && Inputs[Index].Kind != InputKind::Source)
      Paths[Index] = Inputs[Index].Path;
    else if (Error E = Files.addInput(Object).moveInto(Paths[Index]))
      return E;
  Expected<std::string> Program = Files.addOutput(Output);
  if (!Program)
    return Program.takeError();

  auto Command = linkerCommand(Opts, Paths, *Program);
  if (!Command)
    return createStringError("these flags leave nothing to link");
  Expected<std::vector<std::string>> Runtime = runtimeFlags(Opts, Devices);
  if (!Runtime)
    return Runtime.takeError();
  append_range(*Command, *Runtime);
  if (needsLeakList(*Command, Made))
    append_range(*Command, std::vector<std::string>{
                               "--whole-archive",
                               installedPath("lib/libgpucc-driver-leaks.a"),
                               "--no-whole-archive"});
  if (Opts.Verbose || Opts.DryRun)
    showStep(Opts.NamesLinker ? "linker" : "lld, in process", *Command);
  if (Opts.DryRun)
    return "";
  if (Error E = runLinker(Opts, *Command, Files))
    return explainOldObjects(std::move(E));
  return Files.readOutput();
}

static Expected<std::string> archive(ArrayRef<MemoryBufferRef> Objects) {
  std::vector<NewArchiveMember> Members;
  for (MemoryBufferRef Object : Objects)
    Members.emplace_back(Object).MemberName =
        sys::path::filename(Object.getBufferIdentifier());
  auto Archive = writeArchiveToBuffer(
      Members, SymtabWritingMode::NormalSymtab, object::Archive::K_GNU,
      /*Deterministic=*/true, /*Thin=*/false, consumeError);
  if (!Archive)
    return Archive.takeError();
  return (*Archive)->getBuffer().str();
}

/// The sources of a program have one dependency file, and one database.
static std::vector<File> joinSideFiles(ArrayRef<std::vector<File>> BySource) {
  std::vector<File> Joined;
  for (const std::vector<File> &Files : BySource)
    for (auto [Index, Part] : enumerate(Files)) {
      if (Index == Joined.size())
        Joined.push_back({Part.Path});
      Joined[Index].Contents += Part.Contents;
    }
  return Joined;
}

bool buildProgram(const Options &Opts, ArrayRef<Input> Inputs,
                  Workers &Threads) {
  std::string Output = Opts.Output.empty() ? "a.out" : Opts.Output;
  if (!succeeded(checkOutput(Opts, Output)))
    return false;
  for (const Input &In : Inputs)
    if (!In.isHIP() && !In.isForHost())
      return succeeded(
          createStringError("'" + In.Path +
                            "' is device code with no host's side, "
                            "and cannot go into a HIP program"));

  Options Compiling = Opts;
  Compiling.Goal = Stage::Object;
  std::vector<Product> Compiled(Inputs.size());
  std::vector<std::vector<File>> SideFiles(Inputs.size());
  if (!Threads.runFiles(sizesOf(Inputs), [&](size_t I) {
        if (Inputs[I].Kind != InputKind::Source)
          return true;
        auto Object = compileOffloaded(Compiling, Inputs[I], Output, Threads,
                                       SideFiles[I]);
        if (Object)
          Compiled[I] = std::move(*Object);
        return Object.has_value();
      }))
    return false;

  std::vector<MemoryBufferRef> Objects;
  for (auto [In, Object] : zip(Inputs, Compiled))
    Objects.emplace_back(
        In.Kind == InputKind::Source ? Object.Bytes : In.Contents->getBuffer(),
        In.Path);
  std::vector<std::unique_ptr<MemoryBuffer>> Archives;
  for (const std::string &Path : namedLibraries(Opts)) {
    if (!succeeded(protectInput(Path)))
      return false;
    if (StringRef(Path).ends_with(".so"))
      continue;
    if (auto Archive = MemoryBuffer::getFile(Path))
      Archives.push_back(std::move(*Archive));
  }
  std::vector<MemoryBufferRef> Searched = Objects;
  append_range(Searched, make_pointee_range(Archives));
  std::optional<std::string> DeviceObject =
      Opts.DryRun ? "" : linkDeviceCode(Opts, Searched, Threads);
  if (!DeviceObject)
    return false;
  if (!DeviceObject->empty())
    Searched.push_back(Objects.emplace_back(*DeviceObject, "device-code.o"));
  // A link often names no architecture, and one may have no kernels.
  std::vector<TargetID> Devices = devicesIn(Searched);
  if (Devices.empty())
    Devices = Opts.OffloadTargets;

  std::optional<std::string> Bytes = reported(
      Opts.StaticLibrary ? archive(Objects)
                         : link(Opts, Inputs, Objects, Devices, Output));
  if (!Bytes || Opts.DryRun)
    return Bytes.has_value();
  return writeFiles(joinSideFiles(SideFiles)) &&
         succeeded(writeFile(Output, *Bytes,
                             Opts.StaticLibrary ? FileMode::Data
                                                : FileMode::Executable));
}

} // namespace gpucc
