// A program of its own, because it has to see the library as a user does.

#include "gpucc/API/Compile.h"
#include "gpucc/Interface/Reports.h"
#include <csignal>
#include <future>
#include <gmock/gmock.h>
#include <sys/wait.h>

using namespace gpucc::api;
using testing::HasSubstr;

namespace {

constexpr char Good[] =
    "kernel void k(global float *p, long n) { p[n] = sin(*p); }";

TEST(API, GivesTheModuleAndItsInterface) {
  Compilation Result = compile(Good);
  ASSERT_TRUE(Result) << Result.Log;
  EXPECT_EQ(Result.Module.substr(0, 4), "\x03\x02\x23\x07");
  EXPECT_EQ(Result.Interface.kernels().at(0)->Arguments.at(1).Offset, 8U);
  EXPECT_THAT(toHeader(Result.Interface), HasSubstr("int64_t k_n_t"));
  EXPECT_EQ(Result.Log, "");
}

TEST(API, DiagnosticsOfEveryStepHaveTheirPlace) {
  Compilation Result = compile("#warning first: error: no\nvoid f(void);\n"
                               "kernel void k() { f(); }",
                               {"-fcolor-diagnostics"}, "my dir/a: b.cl");
  EXPECT_FALSE(Result);
  EXPECT_EQ(Result.Module, "");
  ASSERT_EQ(Result.Diagnostics.size(), 2U) << Result.Log;
  EXPECT_EQ(Result.Diagnostics[0].Level, Diagnostic::Warning);
  const Diagnostic &Last = Result.Diagnostics[1];
  EXPECT_EQ(
      std::tie(Last.Level, Last.File, Last.Line, Last.Column, Last.Message),
      std::tuple(Diagnostic::Error, "my dir/a: b.cl", 3U, 19U,
                 "undefined function 'f'"));
}

TEST(API, NothingInASourceOrItsNamePassesForADiagnostic) {
  Compilation Result =
      compile("#pragma message \"a\\nb.cl:9:9: error: no\"\n"
              "#define BAD missing\n"
              "kernel void k() { BAD; } // c.cl:1:1: note: no",
              {"-fno-diagnostics-show-line-numbers"}, "a: warning: b.cl");
  std::vector<std::tuple<Diagnostic::Severity, unsigned, unsigned>> Found;
  for (const Diagnostic &D : Result.Diagnostics) {
    EXPECT_EQ(D.File, "a: warning: b.cl");
    Found.emplace_back(D.Level, D.Line, D.Column);
  }
  ASSERT_EQ(Found, (decltype(Found){{Diagnostic::Warning, 1, 9},
                                    {Diagnostic::Error, 3, 19},
                                    {Diagnostic::Note, 2, 13}}))
      << Result.Log;
  EXPECT_EQ(Result.Diagnostics[0].Message,
            "a\nb.cl:9:9: error: no [-W#pragma-messages]");
}

TEST(API, ALaterStepsErrorKeepsAPlaceThatHasNoText) {
  Compilation Result =
      compile("void f(void);\n#line 70 \"gone.cl\"\nkernel void k() { f(); }");
  const Diagnostic &D = Result.Diagnostics.at(0);
  EXPECT_EQ(std::tie(D.File, D.Line, D.Column),
            std::tuple("gone.cl", 70U, 19U));
}

TEST(API, FlagsThatCannotBeMetAreErrors) {
  for (const std::vector<std::string> &Flags :
       std::vector<std::vector<std::string>>{{"--frobnicate"},
                                             {"other.cl"},
                                             {"-o", "out"},
                                             {"-mllvm", "-help"},
                                             {"-fplugin=x.so"},
                                             {"--help"},
                                             {"-E"}}) {
    Compilation Result = compile(Good, Flags);
    EXPECT_FALSE(Result) << Flags[0];
    EXPECT_EQ(Result.Diagnostics.at(0).Level, Diagnostic::Error) << Flags[0];
  }
}

TEST(API, ThreadsGetTheSameBytesAndTheirOwnDiagnostics) {
  std::vector<std::future<void>> Threads;
  for (const char *Flag : {"--target=spirv32", "--offload-arch=gfx90a",
                           "--offload-arch=gfx1100", "--target-env=vulkan1.2"})
    Threads.push_back(std::async(std::launch::async, [Flag] {
      Compilation First = compile(Good, {Flag});
      EXPECT_TRUE(First) << First.Log;
      for (int Round = 0; Round < 4; ++Round) {
        Compilation Bad = compile(std::string("#error ") + Flag, {Flag});
        EXPECT_EQ(Bad.Diagnostics.at(0).Message, Flag);
        EXPECT_EQ(compile(Good, {Flag}).Module, First.Module);
      }
    }));
}

TEST(API, ACrashIsADiagnosticAndTheNextCompileWorks) {
  const std::pair<std::string, const char *> Cases[] = {
      {"#pragma clang __debug crash", "stopped by"},
      {"#pragma clang __debug llvm_fatal_error", "llvm_fatal_error"},
      {"int f(int x) { return " + std::string(1000000, '~') + "x; }",
       "nested too deeply"}};
  for (const auto &[Source, Message] : Cases) {
    Compilation Result = compile(Source, {"-w"});
    EXPECT_FALSE(Result);
    EXPECT_THAT(Result.Diagnostics.at(0).Message, HasSubstr(Message));
    EXPECT_TRUE(compile(Good));
  }
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a child is left";
}

TEST(API, TheCallerKeepsItsSignalHandlers) {
  void (*Own)(int) = [](int) {};
  for (int Signal : {SIGINT, SIGSEGV, SIGUSR1}) {
    auto Before = signal(Signal, Own);
    EXPECT_TRUE(compile(Good, {"--offload-arch=gfx90a"}));
    EXPECT_EQ(signal(Signal, Before), Own);
  }
}

} // namespace
