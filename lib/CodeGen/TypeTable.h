// Turns Clang's types into the plain layouts of a kernel interface.

#ifndef GPUCC_LIB_CODEGEN_TYPETABLE_H
#define GPUCC_LIB_CODEGEN_TYPETABLE_H

#include "gpucc/Interface/KernelInterface.h"
#include "clang/AST/PrettyPrinter.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"

namespace gpucc {

clang::PrintingPolicy spellingPolicy(const clang::ASTContext &AST);

class TypeTable {
public:
  TypeTable(const clang::ASTContext &AST, std::vector<TypeLayout> &Layouts)
      : AST(AST), Layouts(Layouts) {}

  /// Reserves an entry. Types can refer to each other, so finish() fills it.
  TypeId idOf(clang::QualType T);
  void finish();

private:
  TypeLayout layoutOf(clang::QualType T);
  void addMembers(const clang::RecordDecl &Record, TypeLayout &Layout);
  AddressSpace spaceOf(clang::QualType Pointee) const;

  const clang::ASTContext &AST;
  std::vector<TypeLayout> &Layouts;
  std::vector<clang::QualType> Reserved;
  llvm::DenseMap<void *, TypeId> Ids;
};

} // namespace gpucc

#endif
