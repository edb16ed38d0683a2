// A code object may be damaged, and LLVM's readers trust parts of it.

#include "gpucc/AMDGPU/CodeObject.h"
#include "llvm/BinaryFormat/ELF.h"
#include <gmock/gmock.h>

using namespace gpucc;
using namespace llvm;
using namespace llvm::ELF;
using testing::HasSubstr;

namespace {

/// The smallest object that has a symbol table and a section of notes.
struct Image {
  Elf64_Ehdr Header = {{0x7f, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, 1}};
  Elf64_Sym Symbols[2] = {};
  char Names[8] = "\0kernel";
  Elf64_Shdr Null = {}, Strings = {}, Table = {}, Notes = {};

  Image() {
    Header.e_machine = EM_AMDGPU;
    Header.e_shoff = offsetof(Image, Null);
    Header.e_shentsize = sizeof(Elf64_Shdr);
    Header.e_shnum = 4;
    Header.e_shstrndx = 1;
    Symbols[1].st_name = 1;
    Symbols[1].setBinding(STB_GLOBAL);
    Strings = {0, SHT_STRTAB, 0, 0, offsetof(Image, Names), sizeof Names};
    Table = {0, SHT_SYMTAB, 0, 0, offsetof(Image, Symbols), sizeof Symbols, 1};
    Table.sh_entsize = sizeof(Elf64_Sym);
    Notes = {0, SHT_NOTE, 0, 0, sizeof Header};
  }
  Expected<amdgpu::CodeObject> read() const {
    return amdgpu::readCodeObject(
        {StringRef(reinterpret_cast<const char *>(this), sizeof *this), ""});
  }
};

TEST(CodeObject, SoundSymbolTableIsRead) {
  EXPECT_THAT(cantFail(Image().read()).Undefined,
              testing::ElementsAre("kernel"));
}

TEST(CodeObject, SymbolTableWithWrongEntrySizeIsRefused) {
  Image Damaged;
  Damaged.Table.sh_entsize = 7;
  EXPECT_THAT(toString(Damaged.read().takeError()), HasSubstr("sh_entsize"));
}

TEST(CodeObject, NotesWhoseEndWrapsAroundAreRefused) {
  Image Damaged;
  Damaged.Notes.sh_size = -sizeof(Elf64_Ehdr);
  EXPECT_THAT(toString(Damaged.read().takeError()), HasSubstr("sh_size"));
}

} // namespace
