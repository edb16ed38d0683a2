// Reads an integer of a stored format. The JSON library's own conversion takes
// fractions too, and wraps what does not fit.

#ifndef GPUCC_INTERFACE_JSONINTEGER_H
#define GPUCC_INTERFACE_JSONINTEGER_H

#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>

namespace gpucc {

/// Throws unless \p Value, which \p Name describes, is whole and fits.
template <typename Integer, typename JSON>
Integer exactInteger(const JSON &Value, const std::string &Name) {
  using Range = std::numeric_limits<Integer>;
  if (Value.is_number_unsigned()
          ? Value.template get<uint64_t>() <= uint64_t(Range::max())
          : Value.is_number_integer() &&
                Value.template get<int64_t>() >= int64_t(Range::min()))
    return Value.template get<Integer>();
  throw std::runtime_error("'" + Name + "' is not a number in its range");
}

template <typename Integer, typename JSON>
Integer integerAt(const JSON &Object, const char *Key) {
  return exactInteger<Integer>(Object.at(Key), Key);
}

} // namespace gpucc

#endif
