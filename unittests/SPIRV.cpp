// The module model, its reader and its writer, and the repairs.

#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/ModuleIndex.h"
#include "gpucc/SPIRV/Translator.h"
#include "gpucc/SPIRV/Validator.h"
#include <gmock/gmock.h>

using namespace gpucc::spirv;
using llvm::cantFail;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

/// As the translator can leave it: the merge is misplaced, and the entry point
/// does not list its variable.
const char Loop[] = R"(
  OpCapability Addresses
  OpCapability Kernel
  OpMemoryModel Physical64 OpenCL
  OpEntryPoint Kernel %10 "k"
  OpName %6 "table"
  %1 = OpTypeVoid
  %2 = OpTypeInt 32 0
  %3 = OpTypeBool
  %4 = OpConstant %2 7
  %5 = OpTypePointer UniformConstant %2
  %6 = OpVariable %5 UniformConstant %4
  %7 = OpTypeFunction %1
  %10 = OpFunction %1 None %7
  %11 = OpLabel
  OpBranch %12
  %12 = OpLabel
  %13 = OpPhi %2 %4 %11 %14 %12
  OpLoopMerge %16 %12 DontUnroll
  %14 = OpLoad %2 %6
  %15 = OpIEqual %3 %13 %14
  OpBranchConditional %15 %16 %12
  %16 = OpLabel
  OpReturn
  OpFunctionEnd)";

std::string loopBytes() { return cantFail(assemble(Loop, version(1, 4))); }

std::string faultIn(const std::string &Bytes) {
  llvm::Expected<Module> M = read(Bytes);
  return M ? "none" : toString(M.takeError());
}

std::string withWord(size_t Index, uint32_t Word) {
  std::string Bytes = loopBytes();
  memcpy(&Bytes[4 * Index], &Word, 4);
  return Bytes;
}

size_t offsetOf(Id Result) {
  Module M = cantFail(read(loopBytes()));
  return ModuleIndex(M).definition(Result).wordOffset();
}

TEST(Reader, ModelsFunctionsAndBlocks) {
  Module M = cantFail(read(loopBytes()));
  ASSERT_EQ(M.Functions.size(), 1U);
  ASSERT_EQ(M.Functions[0].Blocks.size(), 3U);
  const Block &Header = M.Functions[0].Blocks[1];
  EXPECT_THAT(Header.successors(), ElementsAre(16, 12));
  EXPECT_EQ(Header.phis().size(), 1U);
  EXPECT_EQ((*Header.merge())[0], 16U);
  EXPECT_EQ(ModuleIndex(M).name(6), "table");
}

TEST(Reader, GivesTheSameBytesBackInEitherOrder) {
  std::string Bytes = loopBytes();
  EXPECT_EQ(write(cantFail(read(Bytes))), Bytes);
  for (size_t I = 0; I < Bytes.size(); I += 4)
    std::reverse(&Bytes[I], &Bytes[I + 4]);
  Module Swapped = cantFail(read(Bytes));
  EXPECT_EQ(Swapped.EntryPoints[0].string(2), "k");
  EXPECT_EQ(write(Swapped), Bytes);
}

TEST(Reader, EveryTruncationIsAnErrorAtAWord) {
  std::string Bytes = loopBytes();
  for (size_t Size = 0; Size < Bytes.size(); ++Size) {
    // A module that ends after its memory model is whole, if empty.
    if (Size == 48)
      continue;
    EXPECT_THAT(faultIn(Bytes.substr(0, Size)), HasSubstr("at word")) << Size;
  }
}

TEST(Reader, HugeBoundIsRefused) {
  EXPECT_THAT(faultIn(withWord(3, 0xffffffff)),
              HasSubstr("at word 3: the id bound"));
}

TEST(Reader, ZeroWordCountIsRefused) {
  EXPECT_THAT(faultIn(withWord(5, 17)),
              HasSubstr("at word 5: an instruction has a word count of 0"));
}

TEST(Reader, UndefinedIdIsRefusedAtItsUse) {
  size_t Load = offsetOf(14);
  EXPECT_THAT(
      faultIn(withWord(Load + 3, 9)),
      HasSubstr("at word " + std::to_string(Load) + ": id 9 is not defined"));
}

TEST(Reader, RepeatedIdIsRefusedAtItsSecondDefinition) {
  size_t Load = offsetOf(14);
  EXPECT_THAT(faultIn(withWord(Load + 2, 4)),
              HasSubstr("at word " + std::to_string(Load) +
                        ": Id 4 is defined more than once"));
}

TEST(Repair, MakesMergesAndInterfacesValid) {
  Module M = cantFail(read(loopBytes()));
  EXPECT_TRUE(validate(M, SPV_ENV_UNIVERSAL_1_4));
  repairTranslation(M);
  EXPECT_EQ(
      validate(M, SPV_ENV_UNIVERSAL_1_4).value_or(Invalidity{"valid"}).Message,
      "valid");
  EXPECT_NE(M.Functions[0].Blocks[1].merge(), nullptr);
}

TEST(EmbeddedInterface, LongTextComesBackWholeOrNotAtAll) {
  Module M = cantFail(read(loopBytes()));
  std::string Text(200000, 'x');
  embedInterface(M, Text);
  M = cantFail(read(write(M)));
  EXPECT_THAT(cantFail(embeddedInterfaces(M)), ElementsAre(Text));
  M.Debug.erase(M.Debug.begin() + 1);
  EXPECT_THAT(toString(embeddedInterfaces(M).takeError()),
              HasSubstr("a piece is missing"));
}

} // namespace
