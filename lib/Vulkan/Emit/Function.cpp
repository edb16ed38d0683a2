#include "Function.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;

namespace gpucc::vulkan {

Id FunctionEmitter::emit(Op Opcode, Id Type, Words Operands) {
  Id Result = Out.M.newId();
  Builder::append(*Body, Opcode, Type, Result, Operands);
  return Result;
}

SmallVector<Type *, 4> FunctionEmitter::scalarTypes(Type *T) const {
  SmallVector<Type *, 4> Types;
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    Types.assign(Vector->getNumElements(), Vector->getElementType());
  else if (T->isAggregateType())
    for (uint64_t I = 0; I < (T->isArrayTy() ? T->getArrayNumElements()
                                             : T->getStructNumElements());
         ++I)
      Types.append(scalarTypes(T->getContainedType(T->isArrayTy() ? 0 : I)));
  else if (T->isPointerTy())
    Types.push_back(F.getDataLayout().getIntPtrType(T));
  else if (!T->isVoidTy() && !T->isTargetExtTy())
    Types.push_back(T);
  return Types;
}

/// What is undefined is zero, which keeps a driver from spreading it.
Scalars FunctionEmitter::scalarsOf(const Value *V) {
  const auto *Fixed = dyn_cast<Constant>(V);
  if (!Fixed)
    return Values.lookup(V);
  if (isa<ConstantExpr>(Fixed))
    Fixed = ConstantFoldConstant(Fixed, F.getDataLayout());
  if (const auto *Integer = dyn_cast<ConstantInt>(Fixed))
    return {Out.constant(V->getType(), Integer->getZExtValue())};
  if (const auto *Float = dyn_cast<ConstantFP>(Fixed))
    return {Out.constant(V->getType(),
                         Float->getValue().bitcastToAPInt().getZExtValue())};
  Scalars Parts;
  if (isa<UndefValue>(Fixed) || Fixed->isNullValue()) {
    for (Type *T : scalarTypes(V->getType()))
      Parts.push_back(Out.constant(T, 0));
  } else if (isa<ConstantAggregate, ConstantDataSequential>(Fixed)) {
    for (unsigned I = 0; const Constant *Part = Fixed->getAggregateElement(I);
         ++I)
      Parts.append(scalarsOf(Part));
  } else if (const auto *Cast = dyn_cast<ConstantExpr>(Fixed);
             Cast && Cast->getOpcode() == Instruction::IntToPtr) {
    return scalarsOf(Cast->getOperand(0));
  } else {
    Out.S.Diags.error(*Fixed, "Vulkan cannot compute with this address");
    return scalarsOf(PoisonValue::get(V->getType()));
  }
  return Parts;
}

Id FunctionEmitter::join(Type *T, const Scalars &Parts) {
  if (!T->isVectorTy() && !T->isStructTy())
    return Parts[0];
  return emit(Op::OpCompositeConstruct, T,
              SmallVector<Word>(Parts.begin(), Parts.end()));
}

Scalars FunctionEmitter::split(Type *T, Id Whole) {
  if (!T->isVectorTy() && !T->isStructTy())
    return T->isVoidTy() ? Scalars() : Scalars{Whole};
  Scalars Parts;
  for (auto [Index, Part] : enumerate(scalarTypes(T)))
    Parts.push_back(
        emit(Op::OpCompositeExtract, Part, {Whole, literal(Index)}));
  return Parts;
}

Type *FunctionEmitter::carrierOf(Type *T) const {
  SmallVector<Type *, 4> Types = scalarTypes(T);
  return Types.empty()       ? Type::getVoidTy(F.getContext())
         : Types.size() == 1 ? Types[0]
                             : StructType::get(F.getContext(), Types);
}

void FunctionEmitter::emitHeader(spirv::Function &Result) {
  Id Returned = Out.type(carrierOf(F.getReturnType()));
  SmallVector<Word> Signature = {Returned};
  spirv::Instructions Parameters;
  Body = &Parameters;
  // A kernel has loaded its arguments from its variables.
  if (!Out.S.kernelOf(F))
    for (const Argument &A : F.args())
      for (Type *T : scalarTypes(A.getType())) {
        Signature.push_back(Out.type(T));
        Values[&A].push_back(emit(Op::OpFunctionParameter, T, {}));
      }
  Builder::append(Result.Header, Op::OpFunction, Returned, Ids.lookup(&F),
                  {{SPV_OPERAND_TYPE_FUNCTION_CONTROL, 0},
                   Out.unique(Op::OpTypeFunction, 0, Signature)});
  append_range(Result.Header, Parameters);
  Result.Footer.emplace_back(Op::OpFunctionEnd);
  Out.name(Ids.lookup(&F), F.getName());
}

void FunctionEmitter::emitLine(const Instruction &I) {
  const DILocation *At = I.getDebugLoc();
  if (!At || At == std::exchange(LastLine, At))
    return;
  if (SourcePlace Place = SourcePlace::of(I))
    emitVoid(Op::OpLine, {Out.string(Place.File), literal(Place.Line),
                          literal(Place.Column)});
}

/// Runs last, when the values on the back edges are known.
void FunctionEmitter::emitPhis(const BasicBlock &Block) {
  spirv::Instructions Phis;
  for (const PHINode &Phi : Block.phis()) {
    size_t First = Phis.size();
    for (auto [T, Result] :
         zip(scalarTypes(Phi.getType()), Values.lookup(&Phi)))
      Builder::append(Phis, Op::OpPhi, Out.type(T), Result, {});
    for (auto [From, Incoming] : zip(Phi.blocks(), Phi.incoming_values()))
      for (auto [Index, Part] : enumerate(scalarsOf(Incoming)))
        Phis[First + Index]
            .add(SPV_OPERAND_TYPE_ID, Part)
            .add(SPV_OPERAND_TYPE_ID, Labels.lookup(From));
  }
  Body->insert(Body->begin() + 1, Phis.begin(), Phis.end());
}

void FunctionEmitter::emitTerminator(const Instruction &I) {
  const auto *Branch = dyn_cast<BranchInst>(&I);
  if (!Branch) {
    // What should not be reached returns, which does less harm.
    Type *Carrier = carrierOf(F.getReturnType());
    if (Carrier->isVoidTy())
      return emitVoid(Op::OpReturn, {});
    const Value *Result = isa<ReturnInst>(I)
                              ? I.getOperand(0)
                              : PoisonValue::get(F.getReturnType());
    return emitVoid(Op::OpReturnValue, Word(join(Carrier, scalarsOf(Result))));
  }
  Structure::Construct Own = Shape.Constructs.lookup(I.getParent());
  if (Own.Continue)
    emitVoid(Op::OpLoopMerge, {Labels[Own.Merge],
                               Labels[Own.Continue],
                               {SPV_OPERAND_TYPE_LOOP_CONTROL, 0}});
  else if (Own.Merge)
    emitVoid(Op::OpSelectionMerge,
             {Labels[Own.Merge], {SPV_OPERAND_TYPE_SELECTION_CONTROL, 0}});
  if (Branch->isUnconditional())
    return emitVoid(Op::OpBranch, Word(Labels[Branch->getSuccessor(0)]));
  emitVoid(Op::OpBranchConditional,
           {scalarsOf(Branch->getCondition())[0],
            Labels[Branch->getSuccessor(0)], Labels[Branch->getSuccessor(1)]});
}

Scalars FunctionEmitter::emitCall(const CallInst &Call) {
  if (const Primitive *P = Out.S.primitiveOf(Call))
    return emitPrimitive(*P, Call);
  SmallVector<Word> Operands = {Ids.lookup(Call.getCalledFunction())};
  for (const Value *Argument : Call.args())
    append_range(Operands, scalarsOf(Argument));
  Type *Carrier = carrierOf(Call.getType());
  return split(Carrier, emit(Op::OpFunctionCall, Carrier, Operands));
}

Scalars FunctionEmitter::emitRearrangement(const Instruction &I) {
  Scalars Parts = scalarsOf(I.getOperand(0));
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    Parts.append(scalarsOf(I.getOperand(1)));
    Scalars Chosen;
    for (int Index : Shuffle->getShuffleMask())
      Chosen.push_back(Index < 0 ? Out.constant(I.getType()->getScalarType(), 0)
                                 : Parts[Index]);
    return Chosen;
  }
  if (isa<ExtractValueInst, InsertValueInst>(I)) {
    const auto *Insert = dyn_cast<InsertValueInst>(&I);
    Type *T = I.getOperand(0)->getType();
    size_t First = 0;
    for (unsigned Index : Insert ? Insert->getIndices()
                                 : cast<ExtractValueInst>(I).getIndices()) {
      for (unsigned Earlier = 0; Earlier < Index; ++Earlier)
        First +=
            scalarTypes(ExtractValueInst::getIndexedType(T, Earlier)).size();
      T = ExtractValueInst::getIndexedType(T, Index);
    }
    if (!Insert)
      return Scalars(ArrayRef(Parts).slice(First, scalarTypes(T).size()));
    copy(scalarsOf(I.getOperand(1)), Parts.begin() + First);
    return Parts;
  }

  // A lane that is known only at run time is a chain of selects.
  bool Inserts = isa<InsertElementInst>(I);
  const Value *Index = I.getOperand(I.getNumOperands() - 1);
  const auto *Known = dyn_cast<ConstantInt>(Index);
  Type *Lane = I.getType()->getScalarType();
  Id Result = Inserts ? scalarsOf(I.getOperand(1))[0] : Parts[0];
  Id Position = Known ? 0
                      : resize(scalarsOf(Index)[0], Index->getType(), Int32,
                               /*Signed=*/false);
  for (auto [Number, Part] : enumerate(Parts)) {
    Id &Changed = Inserts ? Part : Result, From = Inserts ? Result : Part;
    if (!Known)
      Changed = emit(Op::OpSelect, Lane,
                     {emit(Op::OpIEqual, Bool, {Position, Out.word(Number)}),
                      From, Changed});
    else if (Known->equalsInt(Number))
      Changed = From;
  }
  return Inserts ? Parts : Scalars{Result};
}

Scalars FunctionEmitter::emitInstruction(const Instruction &I) {
  if (isa<ShuffleVectorInst, ExtractValueInst, InsertValueInst,
          ExtractElementInst, InsertElementInst>(I))
    return emitRearrangement(I);
  if (isa<FreezeInst>(I))
    return scalarsOf(I.getOperand(0));
  emitLine(I);
  for (const Value *V : {static_cast<const Value *>(&I),
                         I.getNumOperands() ? I.getOperand(0) : &I})
    if (V->getType()->isFPOrFPVectorTy())
      FloatWidths |= V->getType()->getScalarSizeInBits();
  if (std::optional<Scalars> Result = emitArithmetic(I))
    return *Result;
  if (const auto *Call = dyn_cast<CallInst>(&I);
      Call && (Out.S.primitiveOf(I) || Ids.contains(Call->getCalledFunction())))
    return emitCall(*Call);
  Out.S.Diags.error(I, Twine("Vulkan has no equivalent of this '") +
                           I.getOpcodeName() + "' instruction");
  return I.getType()->isVoidTy() ? Scalars()
                                 : scalarsOf(PoisonValue::get(I.getType()));
}

/// Values are taken apart before it is known which parts are wanted.
static void dropUnusedParts(spirv::Function &F) {
  DenseSet<Id> Used;
  for (const spirv::Block &B : F.Blocks)
    for (const spirv::Instruction &I : B.Body)
      for (Id Use : I.uses())
        Used.insert(Use);
  for (spirv::Block &B : F.Blocks)
    erase_if(B.Body, [&](const spirv::Instruction &I) {
      return I.opcode() == Op::OpCompositeExtract && !Used.contains(I.result());
    });
}

unsigned FunctionEmitter::run() {
  spirv::Function Result;
  emitHeader(Result);
  for (const BasicBlock *Block : Shape.Order)
    Labels[Block] = Out.M.newId();
  Result.Blocks.resize(Shape.Order.size());
  for (auto [Block, Emitted] : zip(Shape.Order, Result.Blocks)) {
    Body = &Emitted.Body;
    LastLine = nullptr;
    Builder::append(*Body, Op::OpLabel, 0, Labels[Block], {});
    for (const Instruction &I : *Block) {
      Scalars Parts;
      if (isa<PHINode>(I))
        std::generate_n(std::back_inserter(Parts),
                        scalarTypes(I.getType()).size(),
                        [&] { return Out.M.newId(); });
      else if (I.isTerminator())
        emitTerminator(I);
      else
        Parts = emitInstruction(I);
      Values[&I] = std::move(Parts);
    }
  }
  for (auto [Block, Emitted] : zip(Shape.Order, Result.Blocks)) {
    Body = &Emitted.Body;
    emitPhis(*Block);
  }
  spirv::Instructions &Entry = Result.Blocks[0].Body;
  Entry.insert(Entry.begin() + 1, Locals.begin(), Locals.end());
  dropUnusedParts(Result);
  Out.M.Functions.push_back(std::move(Result));
  return FloatWidths;
}

unsigned emitFunction(Builder &Out, const Function &F, const Structure &Shape,
                      const DenseMap<const Function *, Id> &Ids) {
  return FunctionEmitter(Out, F, Shape, Ids).run();
}

} // namespace gpucc::vulkan
