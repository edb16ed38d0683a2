// Reads an AMDGPU ELF file.

#include "gpucc/AMDGPU/CodeObject.h"
#include "Occupancy.h"
#include "Sections.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELFObjectFile.h"

using namespace llvm;
using namespace llvm::object;

namespace gpucc::amdgpu {

/// LLVM's document crashes on a map whose key is not a scalar.
static bool hasOnlyStringKeys(StringRef Metadata) {
  struct Container {
    uint64_t Left;
    bool IsMap;
  };
  std::vector<Container> Open = {{1, false}};
  for (msgpack::Reader Reader(Metadata); !Open.empty();) {
    if (!Open.back().Left) {
      Open.pop_back();
      continue;
    }
    bool IsKey = Open.back().Left-- % 2 == 0 && Open.back().IsMap;
    msgpack::Object Item;
    if (!expectedToOptional(Reader.read(Item)).value_or(false) ||
        (IsKey && Item.Kind != msgpack::Type::String))
      return false;
    if (Item.Kind == msgpack::Type::Map)
      Open.push_back({2 * Item.Length, true});
    else if (Item.Kind == msgpack::Type::Array)
      Open.push_back({Item.Length, false});
  }
  return true;
}

static void readResources(StringRef Metadata, ResourceMap &Resources) {
  msgpack::Document Document;
  if (!hasOnlyStringKeys(Metadata) ||
      !Document.readFromBlob(Metadata, /*Multi=*/false) ||
      !Document.getRoot().isMap())
    return;
  msgpack::DocNode Kernels = Document.getRoot().getMap()["amdhsa.kernels"];
  if (Kernels.isEmpty() || !Kernels.isArray())
    return;
  msgpack::DocNode Target = Document.getRoot().getMap()["amdhsa.target"];
  for (msgpack::DocNode &Node : Kernels.getArray()) {
    if (!Node.isMap())
      continue;
    msgpack::MapDocNode &Kernel = Node.getMap();
    auto Has = [&](StringRef Key, msgpack::Type Kind) {
      return !Kernel[Key].isEmpty() && Kernel[Key].getKind() == Kind;
    };
    auto Number = [&](StringRef Key) {
      return Has(Key, msgpack::Type::UInt) ? Kernel[Key].getUInt() : 0;
    };
    if (!Has(".name", msgpack::Type::String))
      continue;
    KernelResources &Used = Resources[Kernel[".name"].getString().str()] = {
        Number(".private_segment_fixed_size"),
        Number(".group_segment_fixed_size"),
        Number(".vgpr_count"),
        Number(".sgpr_count"),
        Number(".vgpr_spill_count"),
        Number(".sgpr_spill_count"),
        Number(".max_flat_workgroup_size"),
        Number(".wavefront_size")};
    if (!Target.isEmpty() && Target.isString())
      addOccupancy(Target.getString().rsplit("--").second.split(':').first,
                   Number(".workgroup_processor_mode"), Used);
  }
}

static Error readSection(const ELFFile<ELF64LE> &File,
                         const ELF64LE::Shdr &Section, CodeObject &Object) {
  Expected<StringRef> Name = File.getSectionName(Section);
  if (!Name)
    return Name.takeError();
  if (Section.sh_type == ELF::SHT_NOTE) {
    // The range check of notes() overflows on a size that is large enough.
    if (Error Outside = File.getSectionContents(Section).takeError())
      return Outside;
    Error E = Error::success();
    for (const ELF64LE::Note Note : File.notes(Section, E))
      if (Note.getType() == ELF::NT_AMDGPU_METADATA)
        readResources(Note.getDescAsStringRef(4), Object.Resources);
    return E;
  }
  if (*Name != InterfaceSection && *Name != BitcodeSection)
    return Error::success();

  Expected<ArrayRef<uint8_t>> Bytes = File.getSectionContents(Section);
  if (!Bytes)
    return Bytes.takeError();
  if (*Name == BitcodeSection)
    Object.Bitcode = toStringRef(*Bytes);
  else
    for (StringRef Document : split(toStringRef(*Bytes).rtrim('\0'), '\0'))
      Object.Interfaces.push_back(Document.str());
  return Error::success();
}

/// ELFObjectFile's own symbols end the process on a damaged table.
static Error readSymbols(const ELFFile<ELF64LE> &File,
                         const ELF64LE::Shdr &Table, CodeObject &Object) {
  auto Symbols = File.symbols(&Table);
  if (!Symbols)
    return Symbols.takeError();
  Expected<StringRef> Names = File.getStringTableForSymtab(Table);
  if (!Names)
    return Names.takeError();
  for (const ELF64LE::Sym &Symbol : *Symbols) {
    Expected<StringRef> Name = Symbol.getName(*Names);
    if (!Name)
      return Name.takeError();
    if (Symbol.isExternal())
      (Symbol.isUndefined() ? Object.Undefined : Object.Defined)
          .push_back(Name->str());
  }
  return Error::success();
}

Expected<CodeObject> readCodeObject(MemoryBufferRef Buffer) {
  auto [Class, Encoding] = getElfArchType(Buffer.getBuffer());
  auto Foreign = [] {
    return createStringError("this is not an AMDGPU object");
  };
  if (Class != ELF::ELFCLASS64 || Encoding != ELF::ELFDATA2LSB)
    return Foreign();
  Expected<ELF64LEObjectFile> File = ELF64LEObjectFile::create(Buffer);
  if (!File)
    return File.takeError();
  const ELFFile<ELF64LE> &Contents = File->getELFFile();
  if (Contents.getHeader().e_machine != ELF::EM_AMDGPU)
    return Foreign();

  CodeObject Object;
  Object.IsLinked = Contents.getHeader().e_type != ELF::ET_REL;
  auto Sections = Contents.sections();
  if (!Sections)
    return Sections.takeError();
  for (const ELF64LE::Shdr &Section : *Sections)
    if (Error E = Section.sh_type == ELF::SHT_SYMTAB
                      ? readSymbols(Contents, Section, Object)
                      : readSection(Contents, Section, Object))
      return E;
  return Object;
}

} // namespace gpucc::amdgpu
