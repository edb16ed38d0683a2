// Moves what outlives a launch into buffers that the host binds beside the
// arguments: the program-scope variables that can be written, and printf's
// messages.
//
// Needs printf linked. Leaves one external variable for each such buffer, and
// the variables' first values in the interface.

#include "Shader.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;

namespace gpucc::vulkan {

static GlobalVariable *declareBuffer(Module &M, HiddenKind Kind) {
  return new GlobalVariable(M,
                            ArrayType::get(Type::getInt8Ty(M.getContext()), 0),
                            /*isConstant=*/false, GlobalValue::ExternalLinkage,
                            nullptr, HiddenPrefix + nameOf(Kind), nullptr,
                            GlobalValue::NotThreadLocal, GlobalSpace);
}

/// Returns false if the value holds an address.
static bool putBytes(Constant &Value, uint64_t Size, uint64_t At, Shader &S) {
  std::string &Bytes = S.Interface.InitialVariables;
  Type *Byte = Type::getInt8Ty(Value.getContext());
  if (Value.needsRelocation())
    return false;
  for (uint64_t I = 0; I < Size && !Value.isNullValue(); ++I)
    if (const auto *Known =
            dyn_cast_or_null<ConstantInt>(ConstantFoldLoadFromConst(
                &Value, Byte, APInt(64, I), S.IR.getDataLayout()));
        Known && !Known->isZero()) {
      Bytes.resize(At + I);
      Bytes += char(Known->getZExtValue());
    }
  return true;
}

PreservedAnalyses HideVariablesPass::run(Module &M, ModuleAnalysisManager &) {
  if (Function *Messages = M.getFunction(hip::MessagesQuery)) {
    Value *Buffer = declareBuffer(M, HiddenKind::Messages);
    for (User *Call : make_early_inc_range(Messages->users()))
      replaceAndErase(*cast<Instruction>(Call), Buffer);
  }

  const DataLayout &Layout = M.getDataLayout();
  uint64_t &End = S.Interface.VariableBytes;
  GlobalVariable *Block = nullptr;
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    if (Variable.getAddressSpace() != GlobalSpace || Variable.isConstant() ||
        Variable.isDeclaration() || Variable.use_empty())
      continue;
    uint64_t At = alignTo(End, Layout.getPreferredAlign(&Variable));
    uint64_t Size = Layout.getTypeAllocSize(Variable.getValueType());
    End = alignTo(At + std::max<uint64_t>(Size, 1), sizeof(uint32_t));
    if (End > INT32_MAX || !putBytes(*Variable.getInitializer(), Size, At, S)) {
      S.Diags.error(Variable,
                    End > INT32_MAX
                        ? "Vulkan has 2 GiB for all variables, and " +
                              quotedName(Variable.getName()) + " is beyond that"
                        : "Vulkan cannot keep an address in " +
                              quotedName(Variable.getName()) +
                              " from one launch to the next; keep an index");
      continue;
    }
    Block = Block ? Block : declareBuffer(M, HiddenKind::Variables);
    Variable.replaceAllUsesWith(ConstantExpr::getGetElementPtr(
        Type::getInt8Ty(M.getContext()), Block,
        ConstantInt::get(Layout.getIndexType(Block->getType()), At)));
    Variable.eraseFromParent();
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc::vulkan
