// The last steps of any SPIR-V module, for OpenCL or for Vulkan: its
// requirements are checked, then its validity, and then it is written.

#include "Job.h"
#include "gpucc/SPIRV/ModuleIndex.h"
#include "gpucc/SPIRV/Validator.h"
#include "gpucc/Support/Memory.h"

using namespace llvm;

namespace gpucc {

static void reportInvalid(Attempt &A, StringRef Bytes,
                          const spirv::Invalidity &Fault) {
  SourcePlace Place;
  if (Expected<spirv::Module> M = spirv::read(Bytes)) {
    spirv::ModuleIndex Index(*M);
    if (auto Uses = Index.firstUses(Fault.instructionIn(*M)); !Uses.empty())
      Place = Uses[0].Place;
  } else {
    consumeError(M.takeError());
  }
  A.Diags.report(Severity::Error, Place,
                 Twine("this has no valid ") +
                     (A.J.isVulkan() ? "shader" : "SPIR-V") + " for " +
                     A.J.Opts.Environment.name() + ": " + Fault.Message);
}

static void checkRequirements(Attempt &A, const spirv::Module &M) {
  spirv::ModuleIndex Index(M);
  spirv::reportMismatches(Index, spirv::analyze(Index), A.J.Opts.Environment,
                          A.Diags);
}

std::string finishSPIRV(Attempt &A, spirv::Module M) {
  checkRequirements(A, M);
  if (A.failed())
    return {};
  std::string Output;
  if (A.J.Opts.Goal == Stage::Assembly)
    A.check(spirv::disassemble(M).moveInto(Output));

  // The validator builds a larger model of its own, so ours goes first.
  spv_target_env Rules = A.J.Opts.Environment.validator(M.SPIRVVersion);
  std::vector<uint32_t> Words = spirv::toWords(std::exchange(M, {}));
  StringRef Bytes(reinterpret_cast<const char *>(Words.data()),
                  Words.size() * sizeof(uint32_t));
  makeRoomFor(Bytes.size());
  if (std::optional<spirv::Invalidity> Fault = spirv::validate(Words, Rules))
    reportInvalid(A, Bytes, *Fault);
  return A.J.Opts.Goal == Stage::Assembly ? Output : Bytes.str();
}

} // namespace gpucc
