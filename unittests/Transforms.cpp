// Legalisation must not change a value.
//
// Each case is a snippet of IR that computes %r from %a and %b. It is compiled
// for this machine twice, as it is and legalised, and both run on edge cases
// and on random bits. LLVM's own back end is thus the reference.

#include "gpucc/SPIRV/Environment.h"
#include "gpucc/Transforms/PassRunner.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include <gmock/gmock.h>
#include <random>

using namespace llvm;
using testing::HasSubstr;

namespace {

using Words = std::array<uint64_t, 32>;

class Legalization : public testing::Test {
protected:
  /// Queues a case. In \p Body, T stands for the type of %a and %b.
  void add(const std::string &Type, std::string Body,
           const std::string &Result = "") {
    for (size_t At = 0; (At = Body.find('T', At)) != std::string::npos;)
      Body.replace(At, 1, Type);
    Names.push_back(Body);
    Source += formatv(
        "define void @f{0}(ptr %pa, ptr %pb, ptr %out) {{\nentry:\n"
        "%a = load {1}, ptr %pa, align 1\n%b = load {1}, ptr %pb, align 1\n"
        "{2}\nstore {3} %r, ptr %out, align 1\nret void\n}\n",
        Names.size(), Type, Body, Result.empty() ? Type : Result);
  }
  /// Stores an integer extended, as the spare bits of an odd one are
  /// unspecified.
  void addInteger(unsigned Bits, const std::string &Body,
                  unsigned ResultBits = 0) {
    add("i" + std::to_string(Bits),
        formatv("{0}\n%r = zext i{1} %x to i512", Body,
                ResultBits ? ResultBits : Bits),
        "i512");
    Widths[Names.size()] = Bits;
  }
  std::unique_ptr<orc::LLJIT> compile(unsigned Widest);
  void compare(orc::LLJIT &Before, orc::LLJIT &After);
  void TearDown() override;

private:
  std::string Source;
  std::vector<std::string> Names;
  std::map<size_t, unsigned> Widths;
};

/// Legalises for integers of up to \p Widest bits, unless that is zero.
std::unique_ptr<orc::LLJIT> Legalization::compile(unsigned Widest) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  auto Machine = cantFail(orc::JITTargetMachineBuilder::detectHost());
  Machine.setCodeGenOptLevel(CodeGenOptLevel::Less);
  auto JIT = cantFail(
      orc::LLJITBuilder().setJITTargetMachineBuilder(Machine).create());
  auto Context = std::make_unique<LLVMContext>();
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(Source, Problem, *Context);
  EXPECT_TRUE(M) << Problem.getMessage().str() << ": "
                 << Problem.getLineContents().str();
  if (!M)
    return nullptr;
  M->setDataLayout(JIT->getDataLayout());
  if (Widest) {
    if (Widest == 32)
      M->setDataLayout("e-p:64:64:64:32-i64:64-i128:128-n8:16:32");
    // Its last pass reports any type or intrinsic that should be gone.
    gpucc::DiagnosticList Diags;
    gpucc::PassRunner Passes(*M, Diags, /*FollowsLLVMOptions=*/false);
    gpucc::legalizeForSPIRV(Passes, {});
    for (const gpucc::Diagnostic &D : Diags.all())
      ADD_FAILURE() << D.Message;
    EXPECT_FALSE(verifyModule(*M, &errs()));
    for (const Instruction *I : gpucc::instructionsOf(*M))
      EXPECT_FALSE(gpucc::isOddType(I->getType(), Widest))
          << I->getFunction()->getName().str();
    M->setDataLayout(JIT->getDataLayout());
  }
  cantFail(JIT->addIRModule({std::move(M), std::move(Context)}));
  return JIT;
}

Words sample(std::mt19937_64 &Random, unsigned Bits) {
  static constexpr uint64_t Edges[] = {0,
                                       1,
                                       ~0ULL,
                                       1ULL << 63,
                                       ~0ULL >> 1,
                                       0x7f8000007f800000,
                                       0x8000000080000000,
                                       0x7ff0000000000000};
  Words Value;
  for (uint64_t &Word : Value)
    Word = Random() % 2 ? Random() >> Random() % 2 * (Random() % 64)
                        : Edges[Random() % std::size(Edges)];
  // A load is defined only if the spare bits are as a store left them.
  if (Bits % 64)
    Value[Bits / 64] &= ~(~0ULL << Bits % 64);
  return Value;
}

void Legalization::TearDown() {
  std::unique_ptr<orc::LLJIT> Before = compile(0);
  for (unsigned Widest : {64, 32}) {
    SCOPED_TRACE(Widest);
    std::unique_ptr<orc::LLJIT> After = compile(Widest);
    ASSERT_FALSE(Names.empty() || HasFailure());
    compare(*Before, *After);
  }
}

void Legalization::compare(orc::LLJIT &Before, orc::LLJIT &After) {
  std::mt19937_64 Random(1);
  for (size_t Number = 1; Number <= Names.size(); ++Number) {
    auto Find = [&](orc::LLJIT &JIT) {
      return cantFail(JIT.lookup("f" + std::to_string(Number)))
          .toPtr<void(Words *, Words *, Words *)>();
    };
    auto *Reference = Find(Before), *Legal = Find(After);
    for (int Round = 0; Round < 1000; ++Round) {
      Words A = sample(Random, Widths[Number]), Wanted = {}, Got = {};
      Words B = Round % 16 ? sample(Random, Widths[Number]) : A;
      Reference(&A, &B, &Wanted);
      Legal(&A, &B, &Got);
      ASSERT_EQ(Got, Wanted)
          << Names[Number - 1] << "\non " << testing::PrintToString(A)
          << "\nand " << testing::PrintToString(B);
    }
  }
}

constexpr unsigned OddWidths[] = {3, 24, 33, 63, 64, 65, 128, 200};

TEST_F(Legalization, IntegerArithmeticKeepsItsValue) {
  for (unsigned Bits : OddWidths) {
    for (const char *Op : {"add", "sub", "mul", "and", "or", "xor"})
      addInteger(Bits, formatv("%x = {0} T %a, %b", Op));
    for (const char *Op : {"shl", "lshr", "ashr"})
      addInteger(Bits, formatv("%s = trunc T %b to i2\n%n = zext i2 %s to T\n"
                               "%m = mul T %n, {1}\n%x = {0} T %a, %m",
                               Op, (Bits - 1) / 3));
    for (const char *Op : {"eq", "ne", "ult", "uge", "slt", "sle", "sgt"})
      addInteger(Bits, formatv("%x = icmp {0} T %a, %b", Op), 1);
  }
}

TEST_F(Legalization, DivisionKeepsItsValue) {
  // The divisor is neither 0 nor -1.
  for (unsigned Bits : OddWidths)
    for (const char *Op : {"udiv", "urem", "sdiv", "srem"})
      addInteger(
          Bits,
          formatv("%c = or T %b, 1\n%d = and T %c, -3\n%x = {0} T %a, %d", Op));
}

TEST_F(Legalization, ConversionsKeepTheirValue) {
  for (unsigned Bits : OddWidths) {
    addInteger(Bits, "%x = sext T %a to i300", 300);
    addInteger(Bits, "%x = trunc T %a to i2", 2);
    for (const char *Op : {"uitofp", "sitofp"})
      addInteger(
          Bits,
          formatv("%f = {0} T %a to double\n%x = bitcast double %f to i64", Op),
          64);
    // Above 128 bits LLVM's own expansion is wrong for float, and lacks
    // saturation.
    if (Bits > 128)
      continue;
    addInteger(Bits, "%f = sitofp T %a to float\n%x = bitcast float %f to i32",
               32);
    for (const char *Op : {"fptosi", "fptoui"})
      for (const char *From : {"float", "double"})
        add(From,
            formatv("%x = call i{1} @llvm.{0}.sat.i{1}.{2}(T %a)\n%r = zext "
                    "i{1} %x to i512",
                    Op, Bits, From[0] == 'f' ? "f32" : "f64"),
            "i512");
  }
}

TEST_F(Legalization, IntegerIntrinsicsKeepTheirValue) {
  for (unsigned Bits : {1, 3, 16, 32, 48, 64, 65, 128}) {
    auto Call = [&](const char *Name, const char *Arguments) {
      addInteger(Bits,
                 formatv("%x = call T @llvm.{0}.T({1})", Name, Arguments));
    };
    for (const char *Name :
         {"smin", "umax", "sadd.sat", "ssub.sat", "uadd.sat", "usub.sat"})
      Call(Name, "T %a, T %b");
    for (const char *Name : {"abs", "ctlz", "cttz"})
      Call(Name, "T %a, i1 false");
    Call("ctpop", "T %a");
    Call("bitreverse", "T %a");
    if (Bits % 16 == 0)
      Call("bswap", "T %a");
    Call("fshl", "T %a, T %b, T %b");
    Call("fshr", "T %a, T %b, T %a");
    addInteger(Bits, "%x = call i8 @llvm.ucmp.i8.T(T %a, T %b)", 8);
    for (const char *Op : {"sadd", "uadd", "ssub", "usub", "smul", "umul"})
      addInteger(
          Bits,
          formatv("%p = call {{T, i1} @llvm.{0}.with.overflow.T(T %a, T %b)\n"
                  "%x = extractvalue {{T, i1} %p, 1",
                  Op),
          1);
  }
}

TEST_F(Legalization, FloatIntrinsicsKeepTheirValue) {
  for (unsigned Class = 1; Class < 1024; Class = 2 * Class + (Class % 3 == 0))
    add("float",
        formatv("%x = call i1 @llvm.is.fpclass.f32(T %a, i32 {0})\n%r = zext "
                "i1 %x to i8",
                Class),
        "i8");
  for (const char *Name : {"minimum", "maximum"})
    add("float",
        formatv(
            "%x = call T @llvm.{0}.f32(T %a, T %b)\n%n = fcmp uno T %x, %x\n"
            "%r = select i1 %n, T 7.0, T %x",
            Name));
}

TEST_F(Legalization, ControlFlowOnOddIntegersKeepsItsValue) {
  for (unsigned Bits : OddWidths)
    addInteger(Bits, "switch T %a, label %other [T 0, label %join T 1, label "
                     "%join T -1, label %last]\n"
                     "other: br label %join\nlast: br label %join\n"
                     "join: %x = phi T [%b, %entry], [%b, %entry], [%a, "
                     "%other], [2, %last]");
}

TEST_F(Legalization, OddVectorsKeepTheirValue) {
  add("<5 x i32>", "%r = mul T %a, %b");
  add("<32 x i8>", "%r = call i8 @llvm.vector.reduce.add.v32i8(T %a)", "i8");
  add("<7 x i16>", "%r = call i16 @llvm.vector.reduce.smax.v7i16(T %a)", "i16");
  add("<6 x i16>", "%r = call T @llvm.abs.v6i16(T %a, i1 false)");
  add("<6 x i16>", "%r = bitcast T %a to <3 x i32>", "<3 x i32>");
  add("<4 x i32>", "%x = bitcast T %a to i128\n%y = lshr i128 %x, 40\n%r = "
                   "bitcast i128 %y to T");
  add("<5 x i8>", "%r = shufflevector T %a, T %b, <2 x i32> <i32 9, i32 2>",
      "<2 x i8>");
  add("<5 x i8>", "%n = extractelement T %b, i32 0\n%i = urem i8 %n, 5\n%e = "
                  "extractelement T %a, i8 %i\n"
                  "%r = insertelement T %b, i8 %e, i8 %i");
  add("<4 x i16>", "%x = trunc T %a to <4 x i5>\n%y = add <4 x i5> %x, %x\n%r "
                   "= sext <4 x i5> %y to T");
}

TEST_F(Legalization, BoolsKeepTheirValue) {
  add("<8 x i8>", "%c = icmp slt T %a, %b\n%r = bitcast <8 x i1> %c to i8",
      "i8");
  add("<4 x i8>",
      "%c = icmp slt T %a, %b\n%x = bitcast <4 x i1> %c to i4\n%r = sext i4 %x "
      "to i8",
      "i8");
  add("<16 x i1>", "%r = sext T %a to <16 x i8>", "<16 x i8>");
  for (const char *Op : {"add", "mul", "icmp slt", "icmp ugt"})
    addInteger(1, formatv("%x = {0} T %a, %b", Op));
  addInteger(1, "%f = sitofp T %a to float\n%x = bitcast float %f to i32", 32);
}

TEST(CheckSPIRVSupport, ReportsEachFaultInOneRun) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(R"(
    @table = constant ptr @f
    define void @f(ptr %p, ptr addrspace(2) %c) {
      %a = load fp128, ptr %p
      %b = atomicrmw add ptr %p, i128 1 monotonic
      %g = addrspacecast ptr addrspace(2) %c to ptr addrspace(4)
      ret void
    })",
                                                  Problem, Context);
  ASSERT_TRUE(M);
  gpucc::DiagnosticList Diags;
  gpucc::PassRunner Passes(*M, Diags, /*FollowsLLVMOptions=*/false);
  gpucc::legalizeForSPIRV(Passes, {});
  std::vector<std::string> Messages;
  for (const gpucc::Diagnostic &D : Diags.all())
    Messages.push_back(D.Message);
  EXPECT_THAT(Messages, testing::ElementsAre(
                            HasSubstr("'i128' for this atomic operation"),
                            HasSubstr("no type like 'fp128'"),
                            HasSubstr("between these address spaces"),
                            HasSubstr("'table' holds one")));
}

} // namespace
