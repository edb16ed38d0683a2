// Finds out whether a device rounds GLSL's Fma once.
//
// Vulkan leaves that open, but has every Fma with NoContraction give the same
// result for the same operands. So one small shader can speak for all.

#include "gpucc/Device/VulkanAPI.h"
#include "gpucc/Interface/Words.h"
#include <cmath>
#include <cstring>
#include <limits>
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp>

namespace gpucc::vulkan {

/// Work-item N replaces the first lane of vector N by the Fma of three.
static words::Module shaderFor(uint32_t Bits, uint32_t WorkItems) {
  using namespace spv;
  // clang-format off
  enum : uint32_t {
    GLSL = 1, Main, Void, Signature, Word, Real, Vector, Array, Block,
    ToWord, ToReal, ToBlock, Zero, One, Two, Id, Buffer, Entry, Index,
    AtX, AtY, AtZ, X, Y, Z, Sum, Bound
  };
  // clang-format on
  constexpr uint32_t Version = 0x10300;
  words::Module M = {MagicNumber, Version, 0, Bound, 0};
  auto Add = [&](Op Opcode, const std::vector<uint32_t> &Operands) {
    words::emit(M, Opcode, Operands);
  };
  auto Named = [](std::vector<uint32_t> Operands, std::string Name) {
    Name.resize(Name.size() / 4 * 4 + 4);
    for (uint32_t Part : words::fromBytes(Name))
      Operands.push_back(Part);
    return Operands;
  };
  Add(OpCapability, {CapabilityShader});
  if (Bits == 64)
    Add(OpCapability, {CapabilityFloat64});
  Add(OpExtInstImport, Named({GLSL}, "GLSL.std.450"));
  Add(OpMemoryModel, {AddressingModelLogical, MemoryModelGLSL450});
  std::vector<uint32_t> Point = Named({ExecutionModelGLCompute, Main}, "probe");
  Point.push_back(Id);
  Add(OpEntryPoint, Point);
  Add(OpExecutionMode, {Main, ExecutionModeLocalSize, WorkItems, 1, 1});
  Add(OpDecorate, {Id, DecorationBuiltIn, BuiltInLocalInvocationIndex});
  Add(OpDecorate, {Array, DecorationArrayStride, Bits / 2});
  Add(OpMemberDecorate, {Block, 0, DecorationOffset, 0});
  Add(OpDecorate, {Block, DecorationBlock});
  Add(OpDecorate, {Buffer, DecorationDescriptorSet, 0});
  Add(OpDecorate, {Buffer, DecorationBinding, 0});
  Add(OpDecorate, {Sum, DecorationNoContraction});
  Add(OpTypeVoid, {Void});
  Add(OpTypeFunction, {Signature, Void});
  Add(OpTypeInt, {Word, 32, 0});
  Add(OpTypeFloat, {Real, Bits});
  Add(OpTypeVector, {Vector, Real, 4});
  Add(OpTypeRuntimeArray, {Array, Vector});
  Add(OpTypeStruct, {Block, Array});
  Add(OpTypePointer, {ToWord, StorageClassInput, Word});
  Add(OpTypePointer, {ToReal, StorageClassStorageBuffer, Real});
  Add(OpTypePointer, {ToBlock, StorageClassStorageBuffer, Block});
  for (uint32_t I = 0; I < 3; ++I)
    Add(OpConstant, {Word, Zero + I, I});
  Add(OpVariable, {ToWord, Id, StorageClassInput});
  Add(OpVariable, {ToBlock, Buffer, StorageClassStorageBuffer});
  Add(OpFunction, {Void, Main, FunctionControlMaskNone, Signature});
  Add(OpLabel, {Entry});
  Add(OpLoad, {Word, Index, Id});
  for (uint32_t I = 0; I < 3; ++I) {
    Add(OpAccessChain, {ToReal, AtX + I, Buffer, Zero, Index, Zero + I});
    Add(OpLoad, {Real, X + I, AtX + I});
  }
  Add(OpExtInst, {Real, Sum, GLSL, GLSLstd450Fma, X, Y, Z});
  Add(OpStore, {AtX, Sum});
  Add(OpReturn, {});
  Add(OpFunctionEnd, {});
  return M;
}

template <typename Real> static bool fuses(const Device &On) {
  constexpr Real Step = std::numeric_limits<Real>::epsilon(),
                 Most = std::numeric_limits<Real>::max();
  using Case = std::array<Real, 4>;
  const Case Cases[] = {
      // The product's lowest bit is all that is left.
      {1 + Step, 1 + Step, -1 - 2 * Step},
      // The product alone would overflow.
      {Most, 2, -Most},
      // The product is half way between two numbers, and the addend decides.
      {1 + Step, 1.5, -Step * Step * Step},
      {1 + 3 * Step, 1.5, Step * Step * Step}};
  constexpr uint32_t Bits = 8 * sizeof(Real), Count = std::size(Cases);

  KernelInterface Interface;
  Interface.Types = {{TypeKind::Pointer}};
  FunctionInterface Kernel;
  Kernel.Symbol = "probe";
  Kernel.Arguments.emplace_back().Bound = {ResourceKind::StorageBuffer};
  FittedModule Code = {shaderFor(Bits, Count)};
  Code.Entries[Kernel.Symbol] = {};
  if (Bits == 64)
    Code.Needs = {"shaderFloat64"};
  opencl::Launch What;
  What.Global = What.Local = {Count};
  opencl::Argument &Operands = What.Arguments.emplace_back();
  Operands.Bytes.assign(reinterpret_cast<const char *>(Cases), sizeof Cases);
  Operands.ReadBack = true;
  if (!run(On, Code, Interface, Kernel, What))
    return false;

  Case Results[Count];
  memcpy(Results, Operands.Bytes.data(), sizeof Results);
  return std::equal(Cases, Cases + Count, Results, [](Case In, Case Out) {
    return Out[0] == std::fma(In[0], In[1], In[2]);
  });
}

uint32_t fusedWidths(const Device &On) {
  Connection &Driver = *On.Driver;
  std::call_once(Driver.Probed, [&] {
    // The logical device that is open may be in use.
    Device Apart = {{},
                    std::make_shared<Connection>(Driver.VK, Driver.Physical)};
    Apart.Driver->Properties = Driver.Properties;
    Apart.Profile = Apart.Driver->query();
    Driver.FusedWidths =
        (fuses<float>(Apart) ? 32 : 0) |
        (Apart.Profile.has("shaderFloat64") && fuses<double>(Apart) ? 64 : 0);
  });
  return Driver.FusedWidths;
}

} // namespace gpucc::vulkan
