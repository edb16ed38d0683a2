// Mends the translator's faults with constants that depend on addresses.

#include "Repair.h"
#include "llvm/ADT/DenseSet.h"
#include <functional>

using namespace llvm;

namespace gpucc::spirv {

/// The translator may put an operation on constants ahead of its operands.
static void repairConstantOrder(Module &M) {
  if (none_of(M.Globals, [](const Instruction &I) {
        return I.opcode() == Op::OpSpecConstantOp;
      }))
    return;
  DenseMap<Id, const Instruction *> Waiting;
  for (const Instruction &I : M.Globals)
    if (I.type())
      Waiting[I.result()] = &I;
  Instructions Ordered;
  std::function<void(Id)> Place = [&](Id Value) {
    const Instruction *I = Waiting.lookup(Value);
    if (!Waiting.erase(Value))
      return;
    for (Id Use : I->uses())
      Place(Use);
    Ordered.push_back(*I);
  };
  // Types need only the lengths of arrays, and everything else can follow them.
  for (const Instruction &I : M.Globals) {
    if (I.opcode() == Op::OpConstant)
      Place(I.result());
    else if (!I.type())
      Ordered.push_back(I);
  }
  for (const Instruction &I : M.Globals)
    Place(I.result());
  M.Globals = std::move(Ordered);
}

/// A table of pointers holds variables, which are not constants. An operation
/// on one is a specialisation constant, and so is whatever holds that.
static void repairPointerTables(Module &M) {
  DenseMap<Id, Id> VariableTypes;
  DenseSet<Id> Specialized;
  Instructions Repaired;
  for (Instruction &I : M.Globals) {
    bool IsComposite = I.opcode() == Op::OpConstantComposite;
    for (size_t Part = 2; IsComposite && Part < I.size(); ++Part) {
      if (Id Type = VariableTypes.lookup(I[Part])) {
        Id Address = M.newId();
        Repaired.emplace_back(Op::OpSpecConstantOp)
            .add(SPV_OPERAND_TYPE_TYPE_ID, Type)
            .add(SPV_OPERAND_TYPE_RESULT_ID, Address)
            .add(SPV_OPERAND_TYPE_SPEC_CONSTANT_OP_NUMBER,
                 static_cast<uint32_t>(Op::OpBitcast))
            .add(SPV_OPERAND_TYPE_ID, I[Part]);
        I.set(Part, Address);
        Specialized.insert(Address);
      }
      if (Specialized.contains(I[Part]))
        I.setOpcode(Op::OpSpecConstantComposite);
    }
    if (I.opcode() == Op::OpVariable)
      VariableTypes[I.result()] = I.type();
    else if (I.opcode() == Op::OpSpecConstantOp ||
             I.opcode() == Op::OpSpecConstantComposite)
      Specialized.insert(I.result());
    Repaired.push_back(std::move(I));
  }
  M.Globals = std::move(Repaired);
}

void repairConstants(Module &M) {
  repairConstantOrder(M);
  repairPointerTables(M);
}

} // namespace gpucc::spirv
