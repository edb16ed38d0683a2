// A stored interface may be damaged, and nothing that walks it checks again.

#include "gpucc/Interface/Reports.h"
#include <gmock/gmock.h>

using namespace gpucc;
using testing::HasSubstr;

namespace {

/// kernel void k(Node n), where a Node has an int and a pointer to the next.
KernelInterface linkedList() {
  KernelInterface Interface = {"spirv64"};
  Interface.Types = {{TypeKind::Void, "void"},
                     {TypeKind::Signed, "int", 4, 4},
                     {TypeKind::Struct, "Node", 16, 8},
                     {TypeKind::Pointer, "Node *", 8, 8, 2}};
  Interface.Types[2].Members = {{"value", "int", 1, 0},
                                {"next", "Node *", 3, 64}};
  FunctionInterface Kernel = {"k", "k", /*IsKernel=*/true};
  Kernel.Arguments = {{"n", "Node", 2}};
  Interface.Functions = {Kernel};
  return Interface;
}

std::string faultIn(const KernelInterface &Interface) {
  Result<KernelInterface> Read = interfaceFromJSON(toCompactJSON(Interface));
  return Read ? "none" : Read.failure().Message;
}

TEST(Interface, TypeThatPointsToItselfIsReadAndWalked) {
  Result<KernelInterface> Read = interfaceFromJSON(toJSON(linkedList(), {}));
  ASSERT_TRUE(Read);
  EXPECT_EQ(toCompactJSON(*Read), toCompactJSON(linkedList()));
  EXPECT_TRUE(diff(*Read, linkedList()).empty());
  EXPECT_THAT(toHeader(*Read), HasSubstr("offsetof(Node, next) == 8"));
}

TEST(Interface, TypeThatContainsItselfIsRefused) {
  KernelInterface Interface = linkedList();
  Interface.Types[2].Members[0].Type = 2;
  EXPECT_THAT(faultIn(Interface), HasSubstr("contains itself"));
}

TEST(Interface, MissingTypeIsRefused) {
  KernelInterface Interface = linkedList();
  Interface.Functions[0].Arguments[0].Type = 4;
  EXPECT_THAT(faultIn(Interface),
              HasSubstr("'typeId' is not a number in its range"));
}

TEST(Interface, NumberThatDoesNotFitIsRefused) {
  KernelInterface Interface = linkedList();
  Interface.Types.push_back({TypeKind::Enum, "E", 4, 4, 1});
  Interface.Types.back().Enumerators = {{"A", -777}};
  Interface.Functions[0].WorkGroupSize = {888, 1, 1};
  EXPECT_EQ(faultIn(Interface), "none");
  for (const auto &[Good, Bad] :
       {std::pair<std::string, std::string>{"-777", "9e98"},
        {"-777", "9223372036854775808"},
        {"888", "4294967297"},
        {"888", "-1"},
        {"888", "1.5"}}) {
    std::string Text = toCompactJSON(Interface);
    Text.replace(Text.find(Good), Good.size(), Bad);
    EXPECT_FALSE(interfaceFromJSON(Text)) << Bad;
  }
}

TEST(Interface, MemberOutsideItsRecordIsRefused) {
  KernelInterface Interface = linkedList();
  Interface.Types[2].Members[1].BitOffset = 72;
  EXPECT_THAT(faultIn(Interface), HasSubstr("lies outside"));
}

TEST(Interface, TypeThatDoublesAtEachLevelIsRefused) {
  KernelInterface Interface = linkedList();
  for (TypeId Inner = 3; Inner < 60; ++Inner) {
    Interface.Types.push_back({TypeKind::Union, "", 8, 8});
    Interface.Types.back().Members = {{"a", "", Inner}, {"b", "", Inner}};
  }
  EXPECT_THAT(faultIn(Interface), HasSubstr("too many members"));
}

TEST(Interface, EveryTruncationIsRefused) {
  std::string Text = toCompactJSON(linkedList());
  for (size_t Size = 0; Size < Text.size(); ++Size)
    EXPECT_FALSE(interfaceFromJSON(Text.substr(0, Size))) << Size;
}

} // namespace
