// hipRTC, which has its own codes and needs no device.

#include "Lifetime.h"
#include "SourceProgram.h"
#include "hip/hiprtc.h"
#include <algorithm>

using namespace gpucc::hip;

namespace {

struct Programs : HandleTable<hiprtcProgram, SourceProgram> {
  Programs() : HandleTable("program") {}
};

} // namespace

template <typename Callable>
static hiprtcResult rtc(Callable Body,
                        const char *Function = __builtin_FUNCTION()) {
  try {
    return Body();
  } catch (const std::exception &E) {
    diagnose(std::string(Function) + ": " + E.what());
    const auto *Own = dynamic_cast<const Error *>(&E);
    hipError_t Code = Own ? Own->Code : hipErrorUnknown;
    return Code == hipErrorInvalidHandle  ? HIPRTC_ERROR_INVALID_PROGRAM
           : Code == hipErrorInvalidValue ? HIPRTC_ERROR_INVALID_INPUT
                                          : HIPRTC_ERROR_INTERNAL_ERROR;
  }
}

static SourceProgram &program(hiprtcProgram Handle) {
  return *immortal<Programs>().get(Handle);
}

static std::string text(const char *Start) {
  require(Start != nullptr, "a text is null");
  return Start;
}

static std::vector<std::string> texts(const char *const *List, int Count) {
  require(Count >= 0 && (List || !Count),
          "a list is null, or its length wrong");
  std::vector<std::string> All(Count);
  std::transform(List, List + Count, All.begin(), text);
  return All;
}

const char *hiprtcGetErrorString(hiprtcResult Result) {
  static constexpr const char *Names[] = {
      "HIPRTC_SUCCESS",
      "HIPRTC_ERROR_OUT_OF_MEMORY",
      "HIPRTC_ERROR_PROGRAM_CREATION_FAILURE",
      "HIPRTC_ERROR_INVALID_INPUT",
      "HIPRTC_ERROR_INVALID_PROGRAM",
      "HIPRTC_ERROR_INVALID_OPTION",
      "HIPRTC_ERROR_COMPILATION",
      "HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE",
      "HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
      "HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
      "HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
      "HIPRTC_ERROR_INTERNAL_ERROR"};
  return size_t(Result) < std::size(Names) ? Names[Result] : "an unknown error";
}

hiprtcResult hiprtcVersion(int *Major, int *Minor) {
  return rtc([&] {
    out(Major) = HIP_VERSION_MAJOR;
    out(Minor) = HIP_VERSION_MINOR;
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcCreateProgram(hiprtcProgram *Handle, const char *Source,
                                 const char *Name, int HeaderCount,
                                 const char *const *Headers,
                                 const char *const *HeaderNames) {
  return rtc([&] {
    hiprtcProgram &Result = out(Handle);
    SourceProgram New = {Name && *Name ? Name : "program", text(Source)};
    std::vector<std::string> Names = texts(HeaderNames, HeaderCount),
                             Texts = texts(Headers, HeaderCount);
    for (int I = 0; I < HeaderCount; ++I)
      New.Headers.emplace(Names[I], Texts[I]);
    Result = immortal<Programs>().add(
        std::make_shared<SourceProgram>(std::move(New)));
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram *Handle) {
  return rtc([&] {
    immortal<Programs>().take(out(Handle));
    *Handle = nullptr;
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcAddNameExpression(hiprtcProgram Handle,
                                     const char *Expression) {
  return rtc([&] {
    if (!program(Handle).Code.empty())
      return HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    program(Handle).Symbols.try_emplace(text(Expression));
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram Handle, int OptionCount,
                                  const char *const *Options) {
  return rtc([&] {
    return program(Handle).compile(texts(Options, OptionCount))
               ? HIPRTC_SUCCESS
               : HIPRTC_ERROR_COMPILATION;
  });
}

hiprtcResult hiprtcGetLoweredName(hiprtcProgram Handle, const char *Expression,
                                  const char **Symbol) {
  return rtc([&] {
    const SourceProgram &P = program(Handle);
    if (P.Code.empty())
      return HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    auto Found = P.Symbols.find(text(Expression));
    if (Found == P.Symbols.end())
      return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    out(Symbol) = Found->second.c_str();
    return HIPRTC_SUCCESS;
  });
}

/// Programs test the size to learn whether there is a log, so an empty one has
/// no terminator.
static std::string_view logOf(hiprtcProgram Handle) {
  const std::string &Log = program(Handle).Log;
  return {Log.c_str(), Log.size() + !Log.empty()};
}

static std::string_view codeOf(hiprtcProgram Handle) {
  if (program(Handle).Code.empty())
    fail(hipErrorInvalidHandle, "the program has not been compiled");
  return program(Handle).Code;
}

static hiprtcResult give(std::string_view Bytes, char *To) {
  if (!Bytes.empty())
    Bytes.copy(&out(To), Bytes.size());
  return HIPRTC_SUCCESS;
}

static hiprtcResult give(std::string_view Bytes, size_t *Size) {
  out(Size) = Bytes.size();
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram Handle, size_t *Bytes) {
  return rtc([&] { return give(logOf(Handle), Bytes); });
}

hiprtcResult hiprtcGetProgramLog(hiprtcProgram Handle, char *Log) {
  return rtc([&] { return give(logOf(Handle), Log); });
}

hiprtcResult hiprtcGetCodeSize(hiprtcProgram Handle, size_t *Bytes) {
  return rtc([&] { return give(codeOf(Handle), Bytes); });
}

hiprtcResult hiprtcGetCode(hiprtcProgram Handle, char *Code) {
  return rtc([&] { return give(codeOf(Handle), Code); });
}
