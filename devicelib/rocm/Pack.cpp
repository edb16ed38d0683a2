// usage: gpucc-pack OUTPUT LIBRARY...
// Writes bitcode libraries as one LibraryPack, during the build.

#include "gpucc/Support/Files.h"
#include "gpucc/Support/LibraryPack.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

int main(int Count, char **Arguments) {
  ExitOnError Check("gpucc-pack: ");
  if (Count < 3)
    Check(createStringError("usage: gpucc-pack OUTPUT LIBRARY..."));
  LLVMContext Context;
  std::vector<std::unique_ptr<Module>> Libraries;
  for (const char *Path : ArrayRef(Arguments, Count).drop_front(2))
    if (SMDiagnostic Problem;
        !Libraries.emplace_back(parseIRFile(Path, Problem, Context)))
      Check(createFileError(Path, createStringError(Problem.getMessage())));
  Check(gpucc::writeFile(Arguments[1], gpucc::LibraryPack::write(Libraries)));
}
