// Links objects into a code object.

#include "gpucc/AMDGPU/Backend.h"
#include "gpucc/Support/LLD.h"

using namespace llvm;

namespace gpucc::amdgpu {

Expected<std::string> link(ArrayRef<MemoryBufferRef> Objects,
                           ArrayRef<std::string> LinkerFlags) {
  LinkFiles Files;
  std::vector<std::string> Arguments = {"-shared", "--no-undefined", "-o", ""};
  if (Error E = Files.addOutput("the code object").moveInto(Arguments.back()))
    return E;
  for (MemoryBufferRef Object : Objects)
    if (Error E = Files.addInput(Object).moveInto(Arguments.emplace_back()))
      return E;
  append_range(Arguments, LinkerFlags);
  if (Error E = runLLD(Arguments, Files))
    return E;
  return Files.readOutput();
}

} // namespace gpucc::amdgpu
