// libFuzzer's entry: the reader, the writer, and everything that walks a module
// before it is known to be valid.

#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/Environment.h"
#include "gpucc/SPIRV/Views.h"

using namespace gpucc::spirv;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  std::optional<Module> M = llvm::expectedToOptional(read(Bytes));
  if (!M)
    return 0;
  if (write(*M) != Bytes)
    abort();
  llvm::consumeError(embeddedInterfaces(*M).takeError());

  ModuleIndex Index(*M);
  Index.symbols();
  for (const Instruction &I : M->Globals)
    if (I.result())
      I.type() ? constantText(Index, I.result()) : typeName(Index, I.result());
  for (const Function &F : M->Functions)
    for (const Block &B : F.Blocks)
      B.successors();
  entryPoints(Index);
  gpucc::DiagnosticList Diags;
  reportMismatches(Index, analyze(Index), TargetEnvironment(environments()[0]),
                   Diags);
  return 0;
}
