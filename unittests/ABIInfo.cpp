// Every rule of the classifiers, with the reason that it gives.

#include "gpucc/Driver/Driver.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>
#include <set>

using namespace gpucc;
using Kind = PassingKind;

namespace {

struct Case {
  const char *Name;
  const char *Flags;
  /// Declares `f`, whose last argument is looked at; or its result, if it has
  /// none.
  const char *Source;
  Rule Why;
  Kind Passing;
  const char *Carrier;
  uint32_t Registers;
};

#define AMDGPU "--offload-arch=gfx90a -nogpulib "
#define HIP                                                                    \
  "-x hip -nogpuinc -Ddevice=__attribute__((device)) "                         \
  "-Dkernel=__attribute__((global)) "
#define LOSSY "typedef union { struct { char t; long b; } s; int w[4]; } U;"

const Case Cases[] = {
    {"VoidIsIgnored", AMDGPU, "void f() {}", Rule::Void, Kind::Ignored, "", 0},
    {"VectorIsDirect", AMDGPU, "void f(short3 x) {}", Rule::Scalar,
     Kind::Direct, "<3 x i16>", 2},
    {"CharIsSignExtended", AMDGPU, "void f(char x) {}", Rule::Promoted,
     Kind::SignExtended, "i8", 1},
    {"NarrowBitIntIsExtended", AMDGPU, "void f(unsigned _BitInt(31) x) {}",
     Rule::Promoted, Kind::ZeroExtended, "i31", 1},
    {"WideBitIntIsInMemory",
     AMDGPU "-Xclang -fexperimental-max-bitint-width=256",
     "void f(_BitInt(129) x) {}", Rule::WideBitInt, Kind::ByValue,
     "ptr addrspace(5)", 0},
    {"TransparentUnionIsItsFirstMember", AMDGPU,
     "union __attribute__((transparent_union)) U { int i; uint u; }; void "
     "f(union U x) {}",
     Rule::Scalar, Kind::Direct, "{i32}", 1},
    {"NonTrivialClassKeepsItsAddress", AMDGPU HIP,
     "struct S { device ~S() {} }; device void f(S x) {}", Rule::NonTrivial,
     Kind::ByReference, "ptr addrspace(5)", 1},
    {"EmptyRecordIsIgnored", AMDGPU, "struct S {}; void f(struct S x) {}",
     Rule::Empty, Kind::Ignored, "", 0},
    {"WrapperIsUnwrapped", AMDGPU,
     "struct S { double d[1]; }; void f(struct S x) {}", Rule::SingleElement,
     Kind::Direct, "double", 2},
    {"FlexibleArrayIsInMemory", AMDGPU,
     "struct S { int n, r[]; }; void f(struct S x) {}", Rule::FlexibleArray,
     Kind::ByValue, "ptr addrspace(5)", 0},
    {"SixBytesArePacked", AMDGPU,
     "struct S { short s[3]; }; void f(struct S x) {}", Rule::Packed,
     Kind::Direct, "[2 x i32]", 2},
    {"ComplexIsPacked", AMDGPU HIP, "device void f(_Complex float x) {}",
     Rule::Packed, Kind::Direct, "[2 x i32]", 2},
    {"LastRegistersAreUsed", AMDGPU,
     "struct S { int a; long b; }; void f(int8 a, int4 b, int c, struct S x) "
     "{}",
     Rule::Members, Kind::Direct, "{i32, i64}", 3},
    {"SpentBudgetGivesAReference", AMDGPU,
     "struct S { int a; long b; }; void f(int8 a, int4 b, long c, struct S x) "
     "{}",
     Rule::OverBudget, Kind::ByReference, "ptr addrspace(5)", 1},
    {"LargeResultHasAHiddenPointer", AMDGPU,
     "struct S { int v[17]; }; struct S f() { return (struct S){0}; }",
     Rule::OverBudget, Kind::HiddenPointer, "ptr addrspace(5)", 1},
    {"UnionKeepsEveryByte", AMDGPU, LOSSY "void f(U x) {}", Rule::EveryByte,
     Kind::Direct, "[4 x i32]", 4},
    {"UnionIsClangsInClangMode", AMDGPU "--abi=clang", LOSSY "void f(U x) {}",
     Rule::Members, Kind::Direct, "{{i8, i64}}", 3},
    {"FastPacksBytesIntoWords", AMDGPU "--abi=fast",
     "struct S { char c[11]; }; void f(struct S x) {}", Rule::Words,
     Kind::Direct, "[3 x i32]", 3},
    {"KernelScalarIsNotExtended", AMDGPU, "kernel void f(char x) {}",
     Rule::KernelValue, Kind::Direct, "i8", 0},
    {"KernelReadsAStructInPlace", AMDGPU, LOSSY "kernel void f(U x) {}",
     Rule::KernelInPlace, Kind::ByReference, "ptr addrspace(4)", 0},
    {"HIPKernelPointerIsGlobal", AMDGPU HIP, "kernel void f(int *x) {}",
     Rule::KernelPointer, Kind::Direct, "ptr addrspace(1)", 0},
    {"SPIRVAggregateIsInMemory", "",
     "struct S { int a; }; void f(struct S x) {}", Rule::Aggregate,
     Kind::ByValue, "ptr", 0},
    {"SPIRVFastAggregateIsAValue", "--abi=fast",
     "struct S { int v[16]; }; void f(struct S x) {}", Rule::SmallAggregate,
     Kind::Direct, "{[16 x i32]}", 0},
    {"SPIRVFastLeavesBuiltinRecords",
     "--abi=fast --target=spirv32 -cl-std=CL2.0", "void f(ndrange_t x) {}",
     Rule::BuiltinRecord, Kind::ByValue, "ptr", 0},
    {"SPIRVKernelCopiesAClass", HIP,
     "struct S { device ~S() {} }; kernel void f(S x) {}", Rule::KernelCopy,
     Kind::ByValue, "ptr", 0},
    {"SPIRVHIPKernelPointerIsGlobal", HIP, "kernel void f(int *x) {}",
     Rule::KernelPointer, Kind::Direct, "ptr addrspace(1)", 0},
};

std::optional<KernelInterface> interfaceOf(const Case &C) {
  llvm::SmallVector<llvm::StringRef> Flags;
  llvm::SplitString(C.Flags, Flags);
  Flags.append({"-w", "-S", "-emit-llvm", "-"});
  std::optional<Options> Opts = reported(
      parseOptions(std::vector<std::string>(Flags.begin(), Flags.end())));
  if (!Opts)
    return std::nullopt;
  Input In = llvm::cantFail(Input::classify(
      Opts->Inputs[0], llvm::MemoryBuffer::getMemBuffer(C.Source)));
  std::optional<Product> Built = buildInMemory(*Opts, In);
  return Built ? Built->Interface : std::nullopt;
}

class Classification : public testing::TestWithParam<Case> {};

TEST_P(Classification, Holds) {
  const Case &C = GetParam();
  KernelInterface Interface = interfaceOf(C).value_or(KernelInterface());
  auto F = llvm::find_if(Interface.Functions, [](const auto &Function) {
    return Function.Name == "f";
  });
  ASSERT_NE(F, Interface.Functions.end());
  const Parameter &P = F->Arguments.empty() ? F->Result : F->Arguments.back();
  EXPECT_EQ(nameOf(P.Why), nameOf(C.Why));
  EXPECT_EQ(nameOf(P.Passing), nameOf(C.Passing));
  EXPECT_EQ(P.Carrier, C.Carrier);
  EXPECT_EQ(P.Registers, C.Registers);
}

INSTANTIATE_TEST_SUITE_P(ABIInfo, Classification, testing::ValuesIn(Cases),
                         [](const auto &Info) { return Info.param.Name; });

TEST(ABIInfo, EveryRuleHasACase) {
  // Only a call has variadic arguments, so test/CodeGenOpenCL has that rule.
  std::set<Rule> Covered = {Rule::Variadic};
  for (const Case &C : Cases)
    Covered.insert(C.Why);
#define RULE(Name, Id, Explanation)                                            \
  EXPECT_TRUE(Covered.count(Rule::Name)) << (Id);
#include "gpucc/Interface/Rules.def"
}

} // namespace
