// Where diagnostics are printed.
//
// That is standard error, unless the thread is keeping a transcript. Work that
// runs in parallel keeps one each, and they are replayed in a fixed order.

#ifndef GPUCC_SUPPORT_TRANSCRIPT_H
#define GPUCC_SUPPORT_TRANSCRIPT_H

#include "gpucc/Support/Diagnostics.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/raw_ostream.h"
#include <vector>

namespace gpucc {

llvm::raw_ostream &messages();

/// Ends one diagnostic, with its notes, and begins the next.
void beginMessage();
/// Gives the transcript, if there is one, the data of what has been printed.
void recordDiagnostic(Diagnostic D);

class Transcript final : public llvm::raw_ostream {
public:
  Transcript();

  /// Runs \p Work with this thread's messages going here.
  template <typename Callable> auto record(Callable Work) {
    Redirection Scope(this);
    return Work();
  }

  /// Prints the messages, but for those in \p Seen, and adds them to that.
  void replay(llvm::StringSet<> *Seen = nullptr) const;
  std::string text() const;
  std::vector<Diagnostic> diagnostics() const;

private:
  friend void beginMessage();
  friend void recordDiagnostic(Diagnostic D);
  struct Message {
    std::string Text;
    std::vector<Diagnostic> Data;
  };
  struct Redirection {
    explicit Redirection(Transcript *To);
    ~Redirection();
    Transcript *Previous;
  };

  void write_impl(const char *Text, size_t Size) override {
    Messages.back().Text.append(Text, Size);
  }
  uint64_t current_pos() const override { return Messages.back().Text.size(); }
  bool has_colors() const override { return HasColors; }

  std::vector<Message> Messages;
  bool HasColors;
};

} // namespace gpucc

#endif
