// gpucc-builtins: for each line "SYMBOL COUNT" of its input, prints the
// catalogue's instruction and capability. conformance/builtins.py holds these
// against what the translator emits.

#include "gpucc/Builtins/Catalogue.h"
#include <iostream>

int main() {
  std::string Symbol;
  for (unsigned Count = 0; std::cin >> Symbol >> Count;) {
    std::optional<gpucc::Builtin> B = gpucc::findBuiltin(Symbol, Count);
    if (B && !B->HasForeignTypes)
      std::cout << B->Instruction << '\t'
                << gpucc::spirv::nameOf(B->Needs).str() << '\n';
    else
      std::cout << "unknown\t\n";
  }
}
