// gpucc-copy-spirv FILE: reads a module into the model, and writes it out
// again.

#include "gpucc/Driver/Driver.h"
#include "gpucc/Support/Files.h"

using namespace gpucc;

int main(int Count, char **Arguments) {
  auto File = reported(readFile(Count == 2 ? Arguments[1] : "-"));
  std::optional<spirv::Module> M =
      File ? reported(spirv::read((*File)->getBuffer())) : std::nullopt;
  return M && succeeded(writeFile("-", spirv::write(*M))) ? 0 : 1;
}
