#include "Shader.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc::vulkan {

Kernel *Shader::kernelOf(const Function &F) {
  auto Found = find_if(Kernels, [&](const Kernel &K) { return K.IR == &F; });
  return Found == Kernels.end() ? nullptr : &*Found;
}

Variable &Shader::addVariable(StorageClass Storage, StringRef Name,
                              Type *Element) {
  return Variables.emplace_back(Variable{Storage, Name.str(), Element});
}

void Shader::declare(Function &F, const Primitive &P, Effects Does) {
  Primitives[&F] = P;
  F.setAttributes({});
  F.setDoesNotThrow();
  F.setWillReturn();
  F.setMemoryEffects(Does == Effects::None ? MemoryEffects::none()
                     : Does == Effects::Reads
                         ? MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref)
                         : MemoryEffects::unknown());
  if (Does == Effects::Convergent)
    F.setConvergent();
}

Value *Shader::call(IRBuilderBase &B, const Primitive &P, Effects Does,
                    Type *Result, ArrayRef<Value *> Arguments) {
  SmallVector<Type *> Types;
  for (Value *Argument : Arguments)
    Types.push_back(Argument->getType());
  auto *Signature = FunctionType::get(Result, Types, /*isVarArg=*/false);
  Function *&F =
      Declarations[{P.Opcode, P.Literal, P.Target, P.Sampler, Signature}];
  if (!F) {
    std::string Name = spirv::opcodeRules().nameOf(uint32_t(P.Opcode));
    F = Function::Create(Signature, Function::ExternalLinkage,
                         "vk." + Name + (P.Target ? "." + P.Target->Name : ""),
                         IR);
    declare(*F, P, Does);
  }
  return B.CreateCall(F, Arguments);
}

Value *Shader::callGLSL(IRBuilderBase &B, uint32_t Instruction,
                        ArrayRef<Value *> Arguments) {
  return call(B, {Op::OpExtInst, Instruction}, Effects::None,
              Arguments[0]->getType(), Arguments);
}

const Primitive *Shader::primitiveOf(const Instruction &I) const {
  const auto *Call = dyn_cast<CallInst>(&I);
  auto Found = Primitives.find(Call ? Call->getCalledFunction() : nullptr);
  return Found == Primitives.end() ? nullptr : &Found->second;
}

DescriptorSlot Shader::freeSlot() const {
  std::set<DescriptorSlot> Taken;
  for (const Kernel &K : Kernels) {
    for (const Parameter &P : K.Interface->Arguments)
      Taken.insert(P.Bound->Slot);
    for (const ConstantSampler &Sampler : K.Interface->Samplers)
      Taken.insert(Sampler.Slot);
  }
  for (const auto &[Kind, Slot] : HiddenSlots)
    Taken.insert(Slot);
  DescriptorSlot Slot = {1, 0};
  while (Taken.count(Slot))
    ++Slot.Binding;
  return Slot;
}

DescriptorSlot Shader::requireBuffer(Kernel &K, HiddenKind Kind) {
  DescriptorSlot Slot = HiddenSlots.try_emplace(Kind, freeSlot()).first->second;
  std::vector<HiddenBuffer> &Own = K.Interface->Hidden;
  if (none_of(Own, [&](const HiddenBuffer &B) { return B.Kind == Kind; }))
    Own.push_back({Kind, Slot});
  return Slot;
}

uint32_t Shader::requireConstant(Kernel &K, ConstantKind Kind, uint32_t Index) {
  std::vector<SpecializationConstant> &Own = K.Interface->Constants;
  for (const SpecializationConstant &C : Own)
    if (C.Kind == Kind && C.Index == Index)
      return C.Id;

  SpecializationConstant New = {NextConstant, Kind, Index};
  if (Kind == ConstantKind::WorkGroupSize)
    New.Id = Index;
  else if (!New.isOfArgument())
    New.Id = ModuleConstants.try_emplace({Kind, Index}, New.Id).first->second;
  NextConstant = std::max(NextConstant, New.Id + 1);
  Own.push_back(New);

  // The defaults suit a host that knows only of the work-group size.
  uint32_t Default = Kind == ConstantKind::GlobalOffset     ? 0
                     : Kind == ConstantKind::FusedWidths    ? 0
                     : Kind == ConstantKind::WorkDimensions ? 3
                     : Kind == ConstantKind::BufferIdentity ? Index + 1
                                                            : 1;
  std::string Name(nameOf(Kind));
  if (Kind == ConstantKind::WorkGroupSize || Kind == ConstantKind::GlobalOffset)
    Name += {'-', "xyz"[Index]};
  Constants.try_emplace(New.Id, ConstantInfo{Name, Default});
  return New.Id;
}

Value *Shader::readConstant(IRBuilderBase &B, Kernel &K, ConstantKind Kind,
                            uint32_t Index) {
  return readConstant(B, requireConstant(K, Kind, Index));
}

Value *Shader::readConstant(IRBuilderBase &B, uint32_t Id) {
  return call(B, {Op::OpSpecConstant, Id}, Effects::None, B.getInt32Ty(), {});
}

GlobalVariable &Shader::pushConstants() {
  if (GlobalVariable *Known = IR.getNamedGlobal(PushConstantsName))
    return *Known;
  auto *New = new GlobalVariable(
      IR,
      ArrayType::get(Type::getInt8Ty(IR.getContext()),
                     sizeof(offload::PushConstants)),
      /*isConstant=*/true, GlobalValue::ExternalLinkage, nullptr,
      PushConstantsName, nullptr, GlobalValue::NotThreadLocal, ConstantSpace);
  New->setAlignment(Align(sizeof(uint64_t)));
  return *New;
}

/// Cuts the builder's block in two, and leaves the first half open.
static BasicBlock *openGap(IRBuilderBase &B) {
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *After = Before->splitBasicBlock(B.GetInsertPoint());
  Before->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Before);
  return After;
}

/// Starts a block that goes on to \p Next.
static BasicBlock *enterBlockBefore(IRBuilderBase &B, BasicBlock *Next) {
  auto *New = BasicBlock::Create(B.getContext(), "", Next->getParent(), Next);
  B.SetInsertPoint(New);
  B.SetInsertPoint(B.CreateBr(Next));
  return New;
}

Value *dispatch(IRBuilderBase &B, Value *Number, ArrayRef<uint32_t> Choices,
                function_ref<Value *(size_t)> Emit) {
  if (Choices.size() == 1)
    return Emit(0);
  Value *Result = nullptr;
  SmallVector<Value *> Earlier;
  // One branch after the other. A switch would have to be nested with flags.
  for (size_t I = 0; I < Choices.size(); ++I) {
    Value *IsChosen = Choices[I] == AnyOther
                          ? B.CreateNot(B.CreateOr(Earlier))
                          : B.CreateICmpEQ(Number, B.getInt32(Choices[I]));
    Earlier.push_back(IsChosen);
    BasicBlock *From = B.GetInsertBlock(), *After = openGap(B);
    BranchInst *Test = B.CreateCondBr(IsChosen, After, After);
    Test->setSuccessor(0, enterBlockBefore(B, After));
    if (Choices.size() == 2) {
      Result = Emit(I++);
      From = B.GetInsertBlock();
      Test->setSuccessor(1, enterBlockBefore(B, After));
    }
    if (Value *Own = Emit(I); Own && !Own->getType()->isVoidTy()) {
      PHINode *Either = PHINode::Create(Own->getType(), 2, "", After->begin());
      Either->addIncoming(Own, B.GetInsertBlock());
      Either->addIncoming(Result ? Result : UndefValue::get(Own->getType()),
                          From);
      Result = Either;
    }
    B.SetInsertPoint(After->getFirstNonPHI());
  }
  return Result && !Result->getType()->isVoidTy() ? Result : nullptr;
}

void emitLoop(IRBuilderBase &B, Value *First, Value *End, Value *Step,
              function_ref<void(Value *)> Body) {
  BasicBlock *Before = B.GetInsertBlock(), *After = openGap(B);
  auto *Test =
      BasicBlock::Create(B.getContext(), "", After->getParent(), After);
  B.CreateBr(Test);
  B.SetInsertPoint(Test);
  PHINode *Counter = B.CreatePHI(First->getType(), 2);
  BranchInst *Branch =
      B.CreateCondBr(B.CreateICmpULT(Counter, End), After, After);
  Branch->setSuccessor(0, enterBlockBefore(B, Test));
  Body(Counter);
  Counter->addIncoming(First, Before);
  Counter->addIncoming(B.CreateAdd(Counter, Step), B.GetInsertBlock());
  B.SetInsertPoint(&After->front());
}

} // namespace gpucc::vulkan
