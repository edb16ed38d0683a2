// The questions that classifiers ask about a type.

#ifndef GPUCC_LIB_CODEGEN_TYPEQUERIES_H
#define GPUCC_LIB_CODEGEN_TYPEQUERIES_H

#include "gpucc/CodeGen/ABIInfo.h"

namespace gpucc {

/// A record, an array, a complex number or a pointer to a member function.
bool isAggregate(clang::QualType T);

/// A record that cannot be copied as bytes.
bool isNonTrivial(clang::QualType T);

/// A record with no data, in itself, its members or its bases.
bool isEmptyRecord(const clang::ASTContext &AST, clang::QualType T);

bool hasFlexibleArray(clang::QualType T);

/// The one scalar that fills a record, however deeply it is wrapped; or null.
clang::QualType singleElement(const clang::ASTContext &AST, clang::QualType T);

/// A record that built-in functions take or return, such as ndrange_t. Those
/// functions are compiled elsewhere, with Clang's convention.
bool isBuiltinRecord(clang::QualType T);

/// Whether a value of \p Carrier holds every bit that any member of \p T has.
/// An LLVM struct does not hold its padding, and the LLVM type of a union is
/// that of just one member.
bool carriesEveryBit(const TypeContext &Types, clang::QualType T,
                     llvm::Type *Carrier);

uint64_t wordsIn(const TypeContext &Types, clang::QualType T);

/// The 32-bit registers that the AMDGPU back end uses for a value.
uint64_t registersFor(const TypeContext &Types, llvm::Type *Carrier);

} // namespace gpucc

#endif
