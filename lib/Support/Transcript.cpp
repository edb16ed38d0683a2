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

void recordDiagnostic(Diagnostic D) {
  if (Current)
    Current->Messages.back().Data.push_back(std::move(D));
}

Transcript::Transcript()
    : raw_ostream(/*unbuffered=*/true), Messages(1),
      HasColors(messages().has_colors()) {
  enable_colors(true);
}

Transcript::Redirection::Redirection(Transcript *To)
    : Previous(std::exchange(Current, To)) {}
Transcript::Redirection::~Redirection() { Current = Previous; }

void Transcript::replay(StringSet<> *Seen) const {
  for (const auto &[Text, Data] : Messages)
    if (!Text.empty() && (!Seen || Seen->insert(Text).second)) {
      beginMessage();
      messages() << Text;
      for_each(Data, recordDiagnostic);
    }
}

std::string Transcript::text() const {
  return join(map_range(Messages, std::mem_fn(&Message::Text)), "");
}

std::vector<Diagnostic> Transcript::diagnostics() const {
  std::vector<Diagnostic> All;
  for (const Message &Each : Messages)
    append_range(All, Each.Data);
  return All;
}

} // namespace gpucc
