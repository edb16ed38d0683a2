#include "gpucc/Support/BitcodeLibrary.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace llvm;

namespace gpucc {

Error linkLibrary(Module &M, StringRef Path,
                  function_ref<void(Function &)> Adopt) {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return createStringError("cannot read the device library '" + Path +
                             "': " + Buffer.getError().message());
  auto Library = getOwningLazyBitcodeModule(std::move(*Buffer), M.getContext());
  if (!Library)
    return createFileError(Path, Library.takeError());
  (*Library)->setTargetTriple(M.getTargetTriple());
  (*Library)->setDataLayout(M.getDataLayout());

  auto Internalize = [&](Module &Linked, const StringSet<> &Added) {
    for (StringRef Symbol : Added.keys())
      if (Function *F = Linked.getFunction(Symbol); Adopt && F && !F->empty())
        Adopt(*F);
    internalizeModule(Linked, [&](const GlobalValue &Value) {
      return !Added.contains(Value.getName());
    });
  };
  if (Linker::linkModules(M, std::move(*Library), Linker::LinkOnlyNeeded,
                          Internalize))
    return createStringError("cannot link the device library '" + Path + "'");
  return Error::success();
}

} // namespace gpucc
