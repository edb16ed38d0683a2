// A layer is true for as long as each path that was tried for it gives the same
// answer. That covers a changed header, a removed one, and a new one that is
// found first. Contents are compared and times are not, because a time can
// stand still over an edit.

#include "Layer.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gpucc {

static Layer::Finding findingOf(const ErrorOr<vfs::Status> &Status) {
  if (!Status)
    return Status.getError() == std::errc::no_such_file_or_directory
               ? Layer::Nothing
               : Layer::Other;
  return Status->isDirectory()     ? Layer::Folder
         : Status->isRegularFile() ? Layer::UnreadFile
                                   : Layer::Other;
}

namespace {

class Recorder final : public vfs::ProxyFileSystem {
public:
  explicit Recorder(std::map<std::string, uint64_t> &Lookups)
      : ProxyFileSystem(vfs::getRealFileSystem()), Lookups(Lookups) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
    Lookups.try_emplace(Path.str(), findingOf(Status));
    return Status;
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override;

private:
  std::map<std::string, uint64_t> &Lookups;
};

/// Clang gets the very bytes that were hashed, whatever happens to the file.
class Snapshot final : public vfs::File {
public:
  Snapshot(const vfs::Status &Status, std::unique_ptr<MemoryBuffer> Contents)
      : Status(vfs::Status::copyWithNewSize(Status, Contents->getBufferSize())),
        Contents(std::move(Contents)) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &, int64_t, bool,
                                                   bool) override {
    return std::move(Contents);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  std::unique_ptr<MemoryBuffer> Contents;
};

/// One list of a layer's members serves for writing and for reading.
struct Writer {
  void operator()(uint64_t Number) { Out.write(Number); }
  void operator()(const std::string &Text) { Out.OS << Text << '\0'; }
  template <typename A, typename B> void operator()(const std::pair<A, B> &P) {
    (*this)(P.first);
    (*this)(P.second);
  }
  template <typename List, typename = typename List::iterator>
  void operator()(const List &Items) {
    (*this)(Items.size());
    for (const auto &Item : Items)
      (*this)(Item);
  }
  support::endian::Writer Out;
};

struct Reader {
  void operator()(uint64_t &Number) { Number = In.getU64(&Offset); }
  void operator()(bool &Truth) { Truth = In.getU64(&Offset); }
  void operator()(std::string &Text) { Text = In.getCStrRef(&Offset); }
  template <typename A, typename B> void operator()(std::pair<A, B> &P) {
    (*this)(P.first);
    (*this)(P.second);
  }
  template <typename T> void operator()(std::vector<T> &Items) {
    Items.resize(In.getU64(&Offset));
    for (T &Item : Items)
      (*this)(Item);
  }
  template <typename A, typename B> void operator()(std::map<A, B> &Items) {
    std::vector<std::pair<A, B>> Pairs;
    (*this)(Pairs);
    Items.insert(Pairs.begin(), Pairs.end());
  }
  DataExtractor In;
  uint64_t Offset = 0;
};

} // namespace

ErrorOr<std::unique_ptr<vfs::File>>
Recorder::openFileForRead(const Twine &Path) {
  ErrorOr<vfs::Status> Status = status(Path);
  if (!Status)
    return Status.getError();
  // What is taken from a pipe would be lost to the compile that follows.
  if (!Status->isRegularFile())
    return make_error_code(Status->isDirectory() ? std::errc::is_a_directory
                                                 : std::errc::not_supported);
  auto Contents = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                        /*RequiresNullTerminator=*/true,
                                        /*IsVolatile=*/true);
  if (!Contents)
    return Contents.getError();
  // The AST has the absolute path, and another folder's compile may use it.
  SmallString<128> Absolute(Path.str());
  if (std::error_code Problem = sys::fs::make_absolute(Absolute))
    return Problem;
  Lookups[Path.str()] = Lookups[Absolute.str().str()] =
      xxh3_64bits((*Contents)->getBuffer());
  return std::make_unique<Snapshot>(*Status, std::move(*Contents));
}

IntrusiveRefCntPtr<vfs::FileSystem>
recordLookups(std::map<std::string, uint64_t> &Lookups) {
  return new Recorder(Lookups);
}

uint64_t Layer::countFiles() const {
  DenseSet<sys::fs::UniqueID> Files;
  for (const auto &[Path, Found] : Lookups)
    if (sys::fs::UniqueID File = {};
        Found > Other && !sys::fs::getUniqueID(Path, File))
      Files.insert(File);
  return Files.size();
}

bool Layer::isCurrent() const {
  IntrusiveRefCntPtr<vfs::FileSystem> Disk = vfs::getRealFileSystem();
  return countFiles() == DistinctFiles &&
         all_of(Lookups, [&](const auto &Lookup) {
           const auto &[Path, Then] = Lookup;
           Finding Now = findingOf(Disk->status(Path));
           if (Then <= Other || Now != UnreadFile)
             return Now == Then;
           auto Contents =
               MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false,
                                     /*IsVolatile=*/true);
           return Contents && xxh3_64bits((*Contents)->getBuffer()) == Then;
         });
}

bool Layer::mentions(StringRef Name) const {
  return binary_search(Mentioned, xxh3_64bits(Name));
}

template <typename L, typename Visitor>
static void visitMembers(L &Of, Visitor Visit) {
  Visit(Of.Lookups);
  Visit(Of.DistinctFiles);
  Visit(Of.Dependencies);
  Visit(Of.Spellings);
  Visit(Of.Required);
  Visit(Of.FaultyIfEmitted);
  Visit(Of.UsedByHost);
  Visit(Of.Counter);
  Visit(Of.TargetMacros);
  Visit(Of.Mentioned);
  Visit(Of.Processor);
}

/// The AST's size comes first, and leaves it aligned for Clang's hash tables.
std::string Layer::pack() const {
  std::string Bytes;
  Bytes.reserve(AST.size() + (1 << 20));
  raw_string_ostream OS(Bytes);
  Writer Write = {{OS, endianness::little}};
  Write(AST.size());
  OS << AST;
  visitMembers(*this, Write);
  return Bytes;
}

Layer Layer::unpack(Cache::Entry Stored) {
  Layer Result;
  Reader Read = {{Stored.Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8}};
  uint64_t Size = 0;
  Read(Size);
  Result.AST = Read.In.getBytes(&Read.Offset, Size);
  visitMembers(Result, Read);
  Result.Storage = std::move(Stored);
  return Result;
}

} // namespace gpucc
