// Turns what kernels have put in a MessageBuffer into text.

#ifndef GPUCC_OFFLOAD_FORMAT_H
#define GPUCC_OFFLOAD_FORMAT_H

#include <string>

namespace gpucc::offload {

/// The text of one record, given what follows its MessageRecord.
std::string formatRecord(std::string_view Body);

/// Writes each record to standard output or standard error. Returns false if it
/// has stopped at one that is damaged.
bool printRecords(std::string_view Records);

} // namespace gpucc::offload

#endif
