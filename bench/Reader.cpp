// gpucc-bench-reader FILE: how fast a module is read, at its own size and at
// ten times that. The peer is SPIRV-Tools' decoder alone, which builds no
// model.

#include "gpucc/SPIRV/Module.h"
#include "gpucc/Support/Files.h"
#include <benchmark/benchmark.h>

using namespace gpucc;
using namespace gpucc::spirv;

/// Repeats the functions, with new ids for all that they define.
static std::string enlarged(Module M, int Times) {
  std::vector<Function> Original = M.Functions;
  for (int Copy = 1; Copy < Times; ++Copy) {
    Module Part;
    Part.Functions = Original;
    std::vector<Id> NewIds(M.Bound);
    Part.forEach([&](const Instruction &I) {
      if (I.result())
        NewIds[I.result()] = M.newId();
    });
    Part.forEachList([&](Instructions &List) {
      for (Instruction &I : List)
        for (size_t Index = 0; Index < I.size(); ++Index)
          if (const Operand &O = I.operands()[Index];
              (O.isUse() || O.Kind == SPV_OPERAND_TYPE_RESULT_ID) &&
              NewIds[I[Index]])
            I.set(Index, NewIds[I[Index]]);
    });
    M.Functions.insert(M.Functions.end(), Part.Functions.begin(),
                       Part.Functions.end());
  }
  return write(M);
}

int main(int Count, char **Arguments) {
  benchmark::Initialize(&Count, Arguments);
  llvm::ExitOnError Check("gpucc-bench-reader: ");
  Module M = Check(
      read(Check(readFile(Count == 2 ? Arguments[1] : "-"))->getBuffer()));
  // Strings are copied whole, and would flatter the figure.
  M.Debug.clear();
  for (int Times : {1, 10, 100}) {
    std::string Bytes = enlarged(M, Times),
                Size = std::to_string(Bytes.size() / 1000) + "kB";
    benchmark::RegisterBenchmark(
        "gpucc/" + Size, [Bytes, &Check](benchmark::State &State) {
          for ([[maybe_unused]] auto Round : State)
            benchmark::DoNotOptimize(Check(read(Bytes)));
          State.SetBytesProcessed(State.iterations() *
                                  static_cast<int64_t>(Bytes.size()));
        });
    benchmark::RegisterBenchmark(
        "decoder/" + Size, [Bytes](benchmark::State &State) {
          spv_context Context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
          for ([[maybe_unused]] auto Round : State)
            spvBinaryParse(Context, nullptr,
                           reinterpret_cast<const uint32_t *>(Bytes.data()),
                           Bytes.size() / 4, nullptr, nullptr, nullptr);
          spvContextDestroy(Context);
          State.SetBytesProcessed(State.iterations() *
                                  static_cast<int64_t>(Bytes.size()));
        });
  }
  benchmark::RunSpecifiedBenchmarks();
}
