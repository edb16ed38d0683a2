#include "gpucc/CodeGen/InterfaceMetadata.h"
#include "gpucc/Interface/JSON.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {

static constexpr StringLiteral InterfaceMetadata = "gpucc.interface";

void attachInterface(Module &M, const KernelInterface &Interface) {
  LLVMContext &Context = M.getContext();
  M.getOrInsertNamedMetadata(InterfaceMetadata)
      ->addOperand(MDNode::get(
          Context, MDString::get(Context, toCompactJSON(Interface))));
}

std::vector<std::string> detachInterfaces(Module &M) {
  std::vector<std::string> Documents;
  NamedMDNode *List = M.getNamedMetadata(InterfaceMetadata);
  if (!List)
    return Documents;
  for (const MDNode *Node : List->operands()) {
    const auto *Text = Node->getNumOperands()
                           ? dyn_cast_or_null<MDString>(Node->getOperand(0))
                           : nullptr;
    Documents.push_back(Text ? Text->getString().str() : "");
  }
  List->eraseFromParent();
  return Documents;
}

} // namespace gpucc
