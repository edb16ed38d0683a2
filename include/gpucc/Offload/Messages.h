// The buffer through which kernels print and report failed assertions. This
// header is C, because the device library includes it too.
//
// Records follow the header. One is a MessageRecord, the format with its
// terminator, and then whatever the format's conversions and stars take, in
// order: the characters of a %s with their terminator, and otherwise 64 bits
// (an integer, a pointer or a double) for each lane. Each piece is padded to 8
// bytes.

#ifndef GPUCC_OFFLOAD_MESSAGES_H
#define GPUCC_OFFLOAD_MESSAGES_H

/// What malloc in a kernel has to give. It is among a module's variables.
#define GPUCC_HEAP_BYTES (16 << 20)

enum MessageKind {
  /// For standard output.
  MessagePrint = 1,
  /// For standard error.
  MessageError = 2
};

enum KernelFailure { FailureNone = 0, FailureAssert = 1, FailureTrap = 2 };

struct MessageBuffer {
  /// The bytes that records may take. The host sets this and clears the rest.
  unsigned Capacity;
  /// The bytes that whole records do take.
  unsigned Used;
  /// How many records did not fit.
  unsigned Lost;
  /// A KernelFailure. The thread that sets it leaves the kernel.
  unsigned Failure;
};

struct MessageRecord {
  /// Of the whole record, a multiple of 8.
  unsigned Size;
  /// A MessageKind.
  unsigned Kind;
};

#endif
