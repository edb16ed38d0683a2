#ifndef GPUCC_LIB_DRIVER_DATABASE_H
#define GPUCC_LIB_DRIVER_DATABASE_H

#include "Job.h"

namespace gpucc {

/// Makes an entry of -MJ from the one that Clang's driver has written.
llvm::Expected<std::string>
databaseEntry(llvm::StringRef Clangs, const Job &J,
              const clang::CompilerInvocation &Clang);

} // namespace gpucc

#endif
