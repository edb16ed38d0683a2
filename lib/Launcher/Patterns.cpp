// Buffers that are given by a rule: zeros:N, fill:N:VALUE, range:N and
// random:N.

#include "gpucc/Launcher/Arguments.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Support/xxhash.h"
#include <random>

using namespace llvm;

namespace gpucc {

Expected<uint64_t> bytesIn(StringRef Count, uint64_t ElementSize) {
  uint64_t Number = 0;
  if (Count.getAsInteger(10, Number) || !Number)
    return createStringError("'" + Count + "' is not a number of elements");
  if (SaturatingMultiply(Number, ElementSize) > MaxArgumentBytes)
    return createStringError(Count + " elements are too many");
  return Number * ElementSize;
}

static Error fill(const KernelInterface &Types, TypeId Id, StringRef Value,
                  std::string &Bytes) {
  const TypeLayout &Type = Types.Types[Id];
  // As in OpenCL C, one number serves every lane.
  if (Type.Kind == TypeKind::Vector && Value.find_first_of(",{") == Value.npos)
    return fill(Types, Type.Element, Value, Bytes);
  Expected<std::string> One = parseValues(Types, Id, Value);
  if (!One)
    return One.takeError();
  if (One->size() != Type.Size)
    return createStringError("fill:N:VALUE takes one '" + Type.Name + "'");
  for (size_t At = 0; At < Bytes.size(); At += Type.Size)
    copy(*One, &Bytes[At]);
  return Error::success();
}

/// Sets each lane to what \p Next gives. For a real, that is a count of \p
/// Unit.
static Error generate(const KernelInterface &Types, TypeId Id, double Unit,
                      function_ref<uint64_t()> Next, std::string &Bytes) {
  const TypeLayout &Type = Types.Types[Id];
  bool IsVector = Type.Kind == TypeKind::Vector;
  const TypeLayout &Lane = IsVector ? Types.Types[Type.Element] : Type;
  if (!is_contained({TypeKind::Signed, TypeKind::Unsigned, TypeKind::Float},
                    Lane.Kind) ||
      Lane.Size > sizeof(uint64_t))
    return createStringError("range: and random: make numbers, and not a '" +
                             Type.Name + "'; use fill:N:VALUE");
  for (size_t At = 0; At < Bytes.size(); At += Type.Size)
    for (size_t I = 0; I < (IsVector ? Type.Count : 1); ++I) {
      uint64_t Bits = Next();
      if (Lane.Kind == TypeKind::Float) {
        APFloat Real(double(Unit == 1 ? Bits : Bits >> 11) * Unit);
        bool IsInexact = false;
        Real.convert(formatOf(Lane), APFloat::rmTowardZero, &IsInexact);
        Bits = Real.bitcastToAPInt().getZExtValue();
      }
      memcpy(&Bytes[At + I * Lane.Size], &Bits, Lane.Size);
    }
  return Error::success();
}

bool isPattern(StringRef Text) {
  return Text.contains(':') &&
         is_contained({"zeros", "fill", "range", "random"},
                      Text.split(':').first);
}

Error expandPattern(const KernelInterface &Types, TypeId Element,
                    StringRef Text, opencl::Argument &Buffer) {
  auto [Rule, Count] = Text.split(':');
  StringRef Value;
  if (Rule == "fill")
    std::tie(Count, Value) = Count.split(':');
  Expected<uint64_t> Size = bytesIn(Count, Types.Types[Element].Size);
  if (!Size)
    return Size.takeError();
  Buffer.Bytes.resize(*Size);
  if (Rule == "zeros")
    return Error::success();
  if (Rule == "fill")
    return Value.empty()
               ? createStringError("fill needs a value, as in fill:8:1.5")
               : fill(Types, Element, Value, Buffer.Bytes);
  uint64_t Counter = 0;
  if (Rule == "range")
    return generate(Types, Element, 1, [&] { return Counter++; }, Buffer.Bytes);
  std::mt19937_64 Engine(xxh3_64bits(Buffer.Name));
  return generate(Types, Element, 0x1p-53, Engine, Buffer.Bytes);
}

} // namespace gpucc
