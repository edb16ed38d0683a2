// Builds a program or a shared library, as hipcc does.
//
// Clang's driver knows the system's start-up files and libraries, and gives the
// linker's command. lld runs that in this process, unless another is asked for.

#include "Offload.h"
#include "gpucc/Config.h"
#include "gpucc/Support/ChildProcess.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Installation.h"
#include "gpucc/Support/LLD.h"
#include "gpucc/Support/Transcript.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace gpucc {

/// The static libraries that -l names, which may hold device code.
static std::vector<std::unique_ptr<MemoryBuffer>>
namedArchives(const Options &Opts) {
  std::vector<std::unique_ptr<MemoryBuffer>> Archives;
  for (const LinkerInput &Flag : Opts.LinkerInputs) {
    StringRef Name = Flag.Spelling.front();
    if (!Name.consume_front("-l"))
      continue;
    for (const std::string &Folder : Opts.LibraryFolders) {
      std::string Stem =
          Folder + (Name.starts_with(":") ? "/" + Name.drop_front().str()
                                          : "/lib" + Name.str());
      if (sys::fs::exists(Stem + ".so"))
        break;
      if (auto Archive = MemoryBuffer::getFile(
              Name.starts_with(":") ? Stem : Stem + ".a")) {
        Archives.push_back(std::move(*Archive));
        break;
      }
    }
  }
  return Archives;
}

static void addRuntime(const Options &Opts,
                       std::vector<std::string> &Arguments) {
  bool IsAMDs = !Opts.ROCmPath.empty();
  std::vector<std::string> Folders = {installedPath("lib")};
  if (IsAMDs)
    Folders = {Opts.ROCmPath + "/lib", Opts.ROCmPath + "/lib/x86_64-linux-gnu"};
  // The OpenCL drivers there need its C++ library, and the first one loaded
  // wins.
  Folders.emplace_back(config::ToolchainLibraries);
  for (const std::string &Folder : Folders)
    if (sys::fs::is_directory(Folder))
      append_range(Arguments,
                   std::vector<std::string>{"-L" + Folder, "-rpath", Folder});
  if (Opts.LinkRuntime)
    append_range(Arguments,
                 std::vector<std::string>{"--push-state", "--as-needed",
                                          IsAMDs ? "-lamdhip64" : "-lgpucc-hip",
                                          "--pop-state"});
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

  std::optional<std::vector<std::string>> Command = planLink(Arguments);
  if (Command)
    addRuntime(Opts, *Command);
  return Command;
}

static Error runLinker(const Options &Opts, ArrayRef<std::string> Command,
                       const FileNames &Names) {
  setCrashActivity("running the host's linker");
  if (!Opts.NamesLinker)
    return runLLD(Command.drop_front(), Names);
  auto Linker = ChildProcess::start(Command);
  if (!Linker)
    return createStringError("cannot start the linker '" + Command[0] +
                             "': " + toString(Linker.takeError()));
  ChildProcess::Result Result = (*Linker)->finish("");
  messages() << Result.Output << Result.Errors;
  return Result.Failure.empty()
             ? Error::success()
             : createStringError("the linker '" + Command[0] + "' " +
                                 Result.Failure);
}

bool buildProgram(const Options &Opts, ArrayRef<Input> Inputs,
                  Workers &Threads) {
  std::string Output = Opts.Output.empty() ? "a.out" : Opts.Output;
  if (!succeeded(checkOutput(Opts, Output)))
    return false;

  Options Compiling = Opts;
  Compiling.Goal = Stage::Object;
  std::vector<Product> Compiled(Inputs.size());
  std::vector<std::vector<File>> SideFiles(Inputs.size());
  if (!Threads.run(Inputs.size(), [&](size_t I) {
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
  auto Archives = namedArchives(Opts);
  for (const auto &Archive : Archives)
    Objects.push_back(*Archive);
  std::optional<std::string> DeviceObject =
      Opts.DryRun ? "" : linkDeviceCode(Opts, Objects, Threads);
  if (!DeviceObject)
    return false;

  std::vector<ScratchFile> Scratch;
  std::vector<std::string> Files;
  FileNames Names;
  auto Stage = [&](StringRef Contents, StringRef Name) {
    std::optional<ScratchFile> Copy =
        reported(ScratchFile::create("o", Contents));
    if (!Copy)
      return false;
    Files.push_back(Copy->path());
    Names.emplace_back(Copy->path(), Name);
    Scratch.push_back(std::move(*Copy));
    return true;
  };
  for (auto [In, Object] : zip(Inputs, Compiled))
    if (In.Kind != InputKind::Source)
      Files.push_back(In.Path);
    else if (!Stage(Object.Bytes, In.displayName()))
      return false;
  if ((!DeviceObject->empty() && !Stage(*DeviceObject, "the device code")) ||
      !Stage("", Output))
    return false;

  auto Command = linkerCommand(Opts, ArrayRef(Files).drop_back(), Files.back());
  if (Command && (Opts.Verbose || Opts.DryRun))
    showStep(Opts.NamesLinker ? "linker" : "lld, in process", *Command);
  if (!Command || Opts.DryRun)
    return Command.has_value();
  if (!succeeded(runLinker(Opts, *Command, Names)))
    return false;
  std::optional<std::unique_ptr<MemoryBuffer>> Program =
      reported(readFile(Files.back()));
  return Program && all_of(SideFiles, writeFiles) &&
         succeeded(
             writeFile(Output, (*Program)->getBuffer(), FileMode::Executable));
}

} // namespace gpucc
