// Adds gpucc's sections to a module that is to become an AMDGPU object.

#include "Sections.h"
#include "gpucc/AMDGPU/CodeObject.h"
#include "llvm/ADT/Twine.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpucc::amdgpu {

// IR has no way to ask for a section that is kept but not loaded, so this is
// assembly. The linker joins these sections, so each document ends with a zero.
static constexpr StringLiteral SectionEnd = "\"\n.popsection\n";
static std::string sectionStart() {
  return (".pushsection " + InterfaceSection + ",\"\",@progbits\n.asciz \"")
      .str();
}

void embedInterface(Module &M, StringRef JSON) {
  std::string Assembly = sectionStart();
  raw_string_ostream(Assembly).write_escaped(JSON) << SectionEnd;
  M.appendModuleInlineAsm(Assembly);
}

void dropEmbeddedInterfaces(Module &M) {
  std::string Kept;
  for (StringRef Rest = M.getModuleInlineAsm(); !Rest.empty();) {
    auto [Before, Section] = Rest.split(sectionStart());
    Kept += Before;
    Rest = Section.split(SectionEnd).second;
  }
  M.setModuleInlineAsm(Kept);
}

void embedBitcode(Module &M, StringRef Bitcode) {
  embedBufferInModule(M, MemoryBufferRef(Bitcode, ""), BitcodeSection,
                      Align(4));
}

} // namespace gpucc::amdgpu
