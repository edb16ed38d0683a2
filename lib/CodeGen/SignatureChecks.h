// Warnings about signatures that lose bytes, or that a host is likely to get
// wrong.

#ifndef GPUCC_LIB_CODEGEN_SIGNATURECHECKS_H
#define GPUCC_LIB_CODEGEN_SIGNATURECHECKS_H

#include "gpucc/CodeGen/ABIInfo.h"
#include "gpucc/CodeGen/Warnings.h"

namespace gpucc {

void checkSignature(const clang::FunctionDecl &Function, const ABIInfo &ABI,
                    const WarningPolicy &Warnings);

void warnAboutVariadicType(clang::QualType T, const ABIInfo &ABI,
                           const WarningPolicy &Warnings);

} // namespace gpucc

#endif
