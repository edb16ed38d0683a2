// A pack is a magic string and a count; then an entry for each symbol, in the
// order of their names; then the names and the modules. It is made by the build
// and read on the same kind of machine, so it is not a stored format.

#include "gpucc/Support/LibraryPack.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Endian.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include <map>

using namespace llvm;

namespace gpucc {
namespace {

using Number = support::ulittle32_t;

struct Range {
  Number Offset, Size;
};
struct Entry {
  Range Name, Module;
};

constexpr StringLiteral Magic = "gpucc-pack-1";
/// Neighbours in a library are overloads of one function. A module for each
/// would repeat their types and attributes, and take four times the space.
constexpr size_t SymbolsPerModule = 8;

} // namespace

/// Declares in \p Part what a value refers to, on first sight.
static GlobalValue *declareIn(Module &Part, const GlobalValue &Symbol) {
  if (auto *Type = dyn_cast<FunctionType>(Symbol.getValueType())) {
    Function *F = Function::Create(Type, GlobalValue::ExternalLinkage,
                                   Symbol.getName(), Part);
    const auto &Original = *cast<Function>(Symbol.getAliaseeObject());
    F->setCallingConv(Original.getCallingConv());
    if (Original.isIntrinsic())
      F->setAttributes(Original.getAttributes());
    return F;
  }
  const auto &Original = cast<GlobalVariable>(Symbol);
  auto *Variable = new GlobalVariable(
      Part, Symbol.getValueType(), Original.isConstant(),
      GlobalValue::ExternalLinkage, nullptr, Symbol.getName(), nullptr,
      GlobalValue::NotThreadLocal, Symbol.getAddressSpace());
  Variable->copyAttributesFrom(&Original);
  return Variable;
}

namespace {

struct Declarer final : ValueMaterializer {
  explicit Declarer(Module &Part) : Part(Part) {}
  Value *materialize(Value *V) override {
    const auto *Symbol = dyn_cast<GlobalValue>(V);
    if (!Symbol)
      return nullptr;
    GlobalValue *Known = Part.getNamedValue(Symbol->getName());
    return Known ? Known : declareIn(Part, *Symbol);
  }
  Module &Part;
};

} // namespace

/// An alias becomes a copy of its function.
static std::string extract(ArrayRef<const GlobalValue *> Symbols) {
  const Module &Library = *Symbols.front()->getParent();
  Module Part("", Library.getContext());
  Part.setDataLayout(Library.getDataLayout());
  Part.setTargetTriple(Library.getTargetTriple());
  Part.setIsNewDbgInfoFormat(Library.IsNewDbgInfoFormat);
  Declarer Others(Part);
  for (const GlobalValue *Symbol : Symbols) {
    ValueToValueMapTy Map;
    auto *Copy = cast<GlobalValue>(
        Others.materialize(const_cast<GlobalValue *>(Symbol)));
    if (const auto *Original = dyn_cast<Function>(Symbol->getAliaseeObject())) {
      for (auto [From, To] :
           zip(Original->args(), cast<Function>(Copy)->args()))
        Map[&From] = &To;
      SmallVector<ReturnInst *> Returns;
      CloneFunctionInto(cast<Function>(Copy), Original, Map,
                        CloneFunctionChangeType::ClonedModule, Returns, "",
                        nullptr, nullptr, &Others);
    } else {
      cast<GlobalVariable>(Copy)->setInitializer(
          MapValue(cast<GlobalVariable>(Symbol)->getInitializer(), Map, RF_None,
                   nullptr, &Others));
    }
  }
  SmallVector<char, 0> Buffer;
  BitcodeWriter Writer(Buffer);
  Writer.writeModule(Part);
  Writer.writeStrtab();
  return {Buffer.begin(), Buffer.end()};
}

std::string LibraryPack::write(ArrayRef<std::unique_ptr<Module>> Libraries) {
  std::string Data;
  auto Append = [&](StringRef Bytes) {
    Data.resize(alignTo(Data.size(), sizeof(Number)));
    Range At = {Number(Data.size()), Number(Bytes.size())};
    Data += Bytes;
    return At;
  };

  std::map<std::string, Entry> Index;
  for (auto [Position, Library] : enumerate(Libraries)) {
    std::vector<const GlobalValue *> Symbols;
    for (GlobalValue &Symbol : Library->global_values()) {
      // The modules of a pack have to name each other's private symbols.
      if (Symbol.hasLocalLinkage()) {
        Symbol.setName(Symbol.getName() + ".library" + Twine(Position));
        Symbol.setLinkage(GlobalValue::ExternalLinkage);
      }
      if (!Symbol.isDeclaration() && !Symbol.hasAppendingLinkage() &&
          !Index.count(Symbol.getName().str()))
        Symbols.push_back(&Symbol);
    }
    for (size_t First = 0; First < Symbols.size(); First += SymbolsPerModule) {
      ArrayRef Some =
          ArrayRef(Symbols).drop_front(First).take_front(SymbolsPerModule);
      Range Module = Append(extract(Some));
      for (const GlobalValue *Symbol : Some)
        Index[Symbol->getName().str()].Module = Module;
    }
  }

  std::string Header = Magic.str();
  auto Put = [&](const auto &Value) {
    Header.append(reinterpret_cast<const char *>(&Value), sizeof Value);
  };
  Put(Number(Index.size()));
  for (auto &[Name, Found] : Index)
    Put(Entry{Append(Name), Found.Module});
  return Header + Data;
}

bool LibraryPack::isPack(StringRef Bytes) { return Bytes.starts_with(Magic); }

StringRef LibraryPack::find(StringRef Symbol) const {
  StringRef Rest = Bytes.substr(Magic.size() + sizeof(Number));
  size_t Count =
      Rest.empty() ? 0 : support::endian::read32le(Bytes.data() + Magic.size());
  ArrayRef Entries(reinterpret_cast<const Entry *>(Rest.data()),
                   std::min(Count, Rest.size() / sizeof(Entry)));
  StringRef Data = Rest.drop_front(Entries.size() * sizeof(Entry));
  auto At = [&](Range R) { return Data.substr(R.Offset, R.Size); };
  const Entry *Found = partition_point(
      Entries, [&](const Entry &E) { return At(E.Name) < Symbol; });
  return Found != Entries.end() && At(Found->Name) == Symbol ? At(Found->Module)
                                                             : "";
}

} // namespace gpucc
