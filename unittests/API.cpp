// A program of its own, because it has to see the library as a user does.

#include "gpucc/API/Compile.h"
#include "gpucc/API/Launch.h"
#include "gpucc/Interface/Reports.h"
#include <array>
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

static std::string moduleOf(const char *Source,
                            const std::vector<std::string> &Flags = {}) {
  Compilation Result = compile(Source, Flags);
  EXPECT_TRUE(Result) << Result.Log;
  return Result.Module;
}

TEST(Launch, EachKindOfArgumentArrives) {
  struct Pair {
    int16_t Small;
    double Large;
  };
  std::string Module = moduleOf(R"(
    typedef struct { short small; double large; } Pair;
    kernel void k(Pair p, float2 v, global int *none, local float *tmp, read_only image2d_t from,
                  sampler_t s, write_only image1d_t to, global float *out, global float *same) {
      tmp[1] = p.small + p.large + v.y + (none == 0);
      out[0] = tmp[1];
      same[1] = read_imagef(from, s, (float2)(1, 0.5f)).x;
      write_imagei(to, 1, (int4)7);
    })");
  const std::vector<float> From = {2, 4};
  std::vector<int32_t> To(2);
  std::vector<float> Out(2);
  Launched Ran = launch(Module, "k", {{1}},
                        {Pair{10, 0.5}, std::array<float, 2>{0, 100}, nullptr,
                         Argument::local(2), Argument::image(From, "2x1:r"),
                         Argument::sampler("linear"),
                         Argument::image(To, "2:r:int32"), Out, Out});
  ASSERT_TRUE(Ran) << Ran.Error;
  EXPECT_THAT(Out, testing::ElementsAre(111.5, 3));
  EXPECT_THAT(To, testing::ElementsAre(0, 7));
}

TEST(Launch, WhatTheKernelDoesNotTakeIsAnErrorAndNothingRuns) {
  std::string Module = moduleOf(
      "kernel void k(float a, global float2 *x, global float2 *y) { *y = a; }");
  std::vector<float> Y(4), Odd(3);
  std::vector<int> Ints(4);
  auto Error = [&](const std::vector<Argument> &Arguments,
                   const Range &Over = {{1}}) {
    return launch(Module, "k", Over, Arguments).Error;
  };
  EXPECT_THAT(Error({2.5, Y, Y}),
              HasSubstr("'a' (float): it is given 64-bit floats"));
  EXPECT_THAT(Error({2, Y, Y}), HasSubstr("32-bit integers for 'float'"));
  EXPECT_THAT(Error({2.5F, Ints, Y}), HasSubstr("'x'"));
  EXPECT_THAT(Error({2.5F, Odd, Y}), HasSubstr("not whole elements of 8"));
  EXPECT_THAT(Error({Y, Y, Y}), HasSubstr("given a buffer, and takes a value"));
  EXPECT_THAT(Error({2.5F, Argument::buffer(&Y[2], 2), Y}),
              HasSubstr("overlaps"));
  EXPECT_THAT(Error({2.5F}), HasSubstr("1 arguments are given"));
  EXPECT_THAT(Error({2.5F, Y, Y}, {{0}}), HasSubstr("positive"));
  EXPECT_THAT(Error({2.5F, Y, Y}, {{4, 4}, {2}}), HasSubstr("dimensions"));
  EXPECT_THAT(launch(Module, "other", {{1}}, {}).Error,
              HasSubstr("no kernel 'other'"));
  EXPECT_FALSE(launch("not a module", "k", {{1}}, {}));
  EXPECT_THAT(Y, testing::Each(0));
}

TEST(Launch, AnOverrunIsAnError) {
  const char *Source =
      "kernel void k(global int *x) { x[get_global_id(0)] = 1; }";
  std::vector<int> X(4);
  EXPECT_THAT(launch(moduleOf(Source), "k", {{5}}, {X}).Error,
              HasSubstr("wrote beyond 'x'"));
  EXPECT_THAT(
      launch(moduleOf(Source, {"-fsanitize=address"}), "k", {{5}}, {X}).Error,
      HasSubstr("source.cl:1:52: work-item (4, 0, 0)"));
}
