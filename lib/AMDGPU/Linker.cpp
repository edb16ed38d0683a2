// Links objects into a code object.

#include "gpucc/AMDGPU/Backend.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/LLD.h"

using namespace llvm;

namespace gpucc::amdgpu {

Expected<std::string> link(ArrayRef<MemoryBufferRef> Objects,
                           ArrayRef<std::string> LinkerFlags) {
  Expected<ScratchFile> Output = ScratchFile::create("hsaco", "");
  if (!Output)
    return Output.takeError();
  std::vector<std::string> Arguments = {"-shared", "--no-undefined", "-o",
                                        Output->path()};

  std::vector<ScratchFile> Copies;
  FileNames Names;
  for (MemoryBufferRef Object : Objects) {
    Expected<ScratchFile> Copy = ScratchFile::create("o", Object.getBuffer());
    if (!Copy)
      return Copy.takeError();
    Arguments.push_back(Copy->path());
    Names.emplace_back(Copy->path(), Object.getBufferIdentifier());
    Copies.push_back(std::move(*Copy));
  }
  append_range(Arguments, LinkerFlags);
  if (Error E = runLLD(Arguments, Names))
    return E;

  auto Linked = readFile(Output->path());
  if (!Linked)
    return Linked.takeError();
  return (*Linked)->getBuffer().str();
}

} // namespace gpucc::amdgpu
