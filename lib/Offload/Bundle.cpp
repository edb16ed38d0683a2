// A bundle is a magic string and a count; then an offset, a size and a counted
// name for each entry; then the contents. Numbers have 64 bits, little-endian.

#include "gpucc/Offload/Bundle.h"
#include <algorithm>
#include <cstring>

namespace gpucc::offload {

static constexpr std::string_view Magic = "__CLANG_OFFLOAD_BUNDLE__";
/// AMD's runtime maps a code object where it lies.
static constexpr size_t PageSize = 4096;
static constexpr size_t NumberSize = sizeof(uint64_t);

static uint64_t numberAt(const char *Bytes) {
  uint64_t Number = 0;
  memcpy(&Number, Bytes, NumberSize);
  return Number;
}

bool isBundle(std::string_view Bytes) {
  return Bytes.substr(0, Magic.size()) == Magic;
}

Result<std::vector<BundleEntry>> readBundle(std::string_view Bytes) {
  if (!isBundle(Bytes))
    return Failure{"this is not an offload bundle"};
  Failure Short = {damagedFormat("offload bundle", "it is cut short")};
  std::string_view Rest = Bytes.substr(Magic.size());
  auto Take = [&](uint64_t &Number) {
    if (Rest.size() < NumberSize)
      return false;
    memcpy(&Number, Rest.data(), NumberSize);
    Rest.remove_prefix(NumberSize);
    return true;
  };

  uint64_t Count = 0;
  if (!Take(Count))
    return Short;
  std::vector<BundleEntry> Entries;
  while (Count--) {
    uint64_t Offset = 0, Size = 0, Length = 0;
    if (!Take(Offset) || !Take(Size) || !Take(Length) || Length > Rest.size() ||
        Offset > Bytes.size() || Size > Bytes.size() - Offset)
      return Short;
    Entries.push_back(
        {std::string(Rest.substr(0, Length)), Bytes.substr(Offset, Size)});
    Rest.remove_prefix(Length);
  }
  return Entries;
}

std::string_view bundleAt(const void *Start) {
  const char *Bytes = static_cast<const char *>(Start);
  if (strncmp(Bytes, Magic.data(), Magic.size()) != 0)
    return {};
  uint64_t At = Magic.size() + NumberSize, End = 0;
  for (uint64_t Count = numberAt(Bytes + Magic.size()); Count; --Count) {
    End =
        std::max(End, numberAt(Bytes + At) + numberAt(Bytes + At + NumberSize));
    At += 3 * NumberSize + numberAt(Bytes + At + 2 * NumberSize);
  }
  return {Bytes, std::max(At, End)};
}

std::string writeBundle(const std::vector<BundleEntry> &Entries) {
  size_t HeaderSize = Magic.size() + NumberSize;
  for (const BundleEntry &Entry : Entries)
    HeaderSize += 3 * NumberSize + Entry.Id.size();

  std::string Header(Magic), Bytes(HeaderSize, '\0');
  auto Put = [&](uint64_t Number) {
    Header.append(reinterpret_cast<const char *>(&Number), NumberSize);
  };
  Put(Entries.size());
  for (const BundleEntry &Entry : Entries) {
    Bytes.resize((Bytes.size() + PageSize - 1) / PageSize * PageSize);
    Put(Bytes.size());
    Put(Entry.Contents.size());
    Put(Entry.Id.size());
    Header += Entry.Id;
    Bytes += Entry.Contents;
  }
  return Bytes.replace(0, HeaderSize, Header);
}

} // namespace gpucc::offload
