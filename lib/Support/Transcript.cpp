#include "gpucc/Support/Transcript.h"
#include "llvm/ADT/StringExtras.h"
#include <utility>

using namespace llvm;

namespace gpucc {

static thread_local Transcript *Current = nullptr;

raw_ostream &messages() {
  return Current ? static_cast<raw_ostream &>(*Current) : errs();
}

void beginMessage() {
  if (Current)
    Current->Messages.emplace_back();
}

Transcript::Transcript()
    : raw_ostream(/*unbuffered=*/true), HasColors(messages().has_colors()) {
  enable_colors(true);
}

Transcript::Redirection::Redirection(Transcript *To)
    : Previous(std::exchange(Current, To)) {}
Transcript::Redirection::~Redirection() { Current = Previous; }

void Transcript::replay(StringSet<> *Seen) const {
  for (const std::string &Message : Messages)
    if (!Message.empty() && (!Seen || Seen->insert(Message).second)) {
      beginMessage();
      messages() << Message;
    }
}

std::string Transcript::text() const { return join(Messages, ""); }

} // namespace gpucc
