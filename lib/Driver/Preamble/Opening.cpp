// Clang's own bounds run up to the first line of code, and may end within an
// #if. These end after an #include and outside any #if, so that an edit to the
// #define lines which usually follow keeps the layer.

#include "Preamble.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gpucc {

size_t sizeOfOpening(StringRef Source, const LangOptions &Language) {
  Lexer Raw({}, Language, Source.begin(), Source.begin(), Source.end());
  size_t Size = 0;
  int Depth = 0;
  bool HasMoreHeaders = false;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.is(tok::hash);
       Raw.LexFromRawLexer(Next)) {
    Raw.setParsingPreprocessorDirective(true);
    Raw.LexFromRawLexer(Next);
    StringRef Name =
        Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
    if (Name == "include") {
      Raw.LexIncludeFilename(Next);
      HasMoreHeaders = true;
    } else if (llvm::is_contained({"if", "ifdef", "ifndef"}, Name)) {
      ++Depth;
    } else if (Name == "endif") {
      --Depth;
    } else if (!llvm::is_contained({"define", "undef", "elif", "else", "error"},
                                   Name)) {
      break;
    }
    while (!Next.isOneOf(tok::eod, tok::eof))
      Raw.LexFromRawLexer(Next);
    size_t End = Raw.getCurrentBufferOffset();
    if (!Depth && Source[End - 1] == '\n' &&
        std::exchange(HasMoreHeaders, false))
      Size = End;
  }
  return Size;
}

} // namespace gpucc
