// Compares what the host and a device make of one HIP source.
//
// The two are separate compiles, with other macros and other type sizes, and
// nothing in HIP makes them agree on a kernel's name or on its arguments.

#ifndef GPUCC_OFFLOAD_AGREEMENT_H
#define GPUCC_OFFLOAD_AGREEMENT_H

#include "gpucc/Interface/KernelInterface.h"
#include <map>
#include <tuple>

namespace gpucc::offload {

struct Place {
  std::string File;
  unsigned Line = 0, Column = 0;

  explicit operator bool() const { return Line != 0; }
  bool operator==(const Place &Other) const {
    return std::tie(Line, Column, File) ==
           std::tie(Other.Line, Other.Column, Other.File);
  }
};

/// What a TypeLayout does not say about a class.
struct RecordDetails {
  /// Unknown for a class of a system header.
  Place At;
  /// By a member's name, or by its offset in bits if it has none.
  std::map<std::string, Place> Members;
  bool IsLambda = false;
  bool HasVirtualTable = false;
};

/// A kernel's argument, or a variable itself.
struct SharedValue {
  std::string Name;
  TypeId Type = 0;
  Place At;
};

/// A kernel or a device variable.
struct SharedSymbol {
  std::string Symbol, Name;
  bool IsKernel = false;
  /// The host launches it, or takes its address.
  bool IsUsed = false;
  Place At, UsedAt;
  std::vector<SharedValue> Values;
  /// Of the lambdas among its template arguments. A name only counts them.
  std::vector<Place> Lambdas;
};

struct Side {
  /// As a message has it: "the host", "gfx90a".
  std::string Name;
  std::vector<TypeLayout> Types;
  std::map<TypeId, RecordDetails> Records;
  std::vector<SharedSymbol> Symbols;
};

struct Remark {
  Place At;
  std::string Message;
};

/// The first remark is the problem, and the others are notes.
using Disagreement = std::vector<Remark>;

std::vector<Disagreement> compare(const Side &Host, const Side &Device);

} // namespace gpucc::offload

#endif
