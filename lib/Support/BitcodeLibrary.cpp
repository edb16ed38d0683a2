#include "gpucc/Support/BitcodeLibrary.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/LibraryPack.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace gpucc {

static Error linkNeeded(Linker &Into, Module &M, MemoryBufferRef Bitcode,
                        StringSet<> &Added) {
  auto Library = getLazyBitcodeModule(Bitcode, M.getContext());
  if (!Library)
    return createFileError(Bitcode.getBufferIdentifier(), Library.takeError());
  (*Library)->setTargetTriple(M.getTargetTriple());
  (*Library)->setDataLayout(M.getDataLayout());
  if (Into.linkInModule(std::move(*Library), Linker::LinkOnlyNeeded,
                        [&](Module &, const StringSet<> &Names) {
                          for (StringRef Name : Names.keys())
                            Added.insert(Name);
                        }))
    return createStringError("cannot link the device library '" +
                             Bitcode.getBufferIdentifier() + "'");
  return Error::success();
}

/// What one module of a pack brings may need others, so this goes in rounds.
static Error linkPack(Linker &Into, Module &M, MemoryBufferRef File,
                      StringSet<> &Added) {
  LibraryPack Pack(File.getBuffer());
  StringSet<> Sought;
  for (bool Grew = true; Grew;) {
    SetVector<StringRef> Parts;
    for (const GlobalValue &Symbol : M.global_values())
      if (Symbol.isDeclaration() && Sought.insert(Symbol.getName()).second)
        if (StringRef Part = Pack.find(Symbol.getName()); !Part.empty())
          Parts.insert(Part);
    Grew = !Parts.empty();
    for (StringRef Part : Parts)
      if (Error E =
              linkNeeded(Into, M, {Part, File.getBufferIdentifier()}, Added))
        return E;
  }
  return Error::success();
}

Error linkLibrary(Module &M, StringRef Path,
                  function_ref<void(Function &)> Adopt) {
  if (Error E = protectInput(Path))
    return E;
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return createStringError("cannot read the device library '" + Path +
                             "': " + File.getError().message());
  Linker Into(M);
  StringSet<> Added;
  if (Error E = (LibraryPack::isPack((*File)->getBuffer())
                     ? linkPack
                     : linkNeeded)(Into, M, **File, Added))
    return E;

  for (GlobalValue &Symbol : M.global_values()) {
    if (Symbol.isDeclaration() || Symbol.hasAppendingLinkage() ||
        !Added.contains(Symbol.getName()))
      continue;
    Symbol.setLinkage(GlobalValue::InternalLinkage);
    if (auto *Object = dyn_cast<GlobalObject>(&Symbol))
      Object->setComdat(nullptr);
    if (auto *F = dyn_cast<Function>(&Symbol); F && Adopt)
      Adopt(*F);
  }
  return Error::success();
}

} // namespace gpucc
