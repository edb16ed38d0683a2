// hipRTC, with headers in memory and name expressions.
//
// RUN: %compile %s -lhiprtc -o %t && %t
// RUN: %if both %{ %discrete %t %}

#include "check.h"
#include <hip/hiprtc.h>
#include <string>

#define RTC(Call) EXPECT((Call) == HIPRTC_SUCCESS)

static hiprtcProgram programOf(const char *Source) {
  const char *Names[] = {"deep/real.h", "../factor.h"}, *Headers[] = {"#include <../factor.h>\nusing real = float;",
                                                                       "constexpr int Factor = FACTOR;"};
  hiprtcProgram Made;
  RTC(hiprtcCreateProgram(&Made, Source, "scale.cu", 2, Headers, Names));
  return Made;
}

static std::string logOf(hiprtcProgram Program) {
  size_t Bytes;
  RTC(hiprtcGetProgramLogSize(Program, &Bytes));
  std::string Log(Bytes, 0);
  RTC(hiprtcGetProgramLog(Program, Log.data()));
  return Log;
}

int main() {
  hiprtcProgram Program = programOf(R"(#include "deep/real.h"
    namespace n { __device__ int Offset = 1; }
    template <class T, int N> __global__ void scale(T *p) { p[threadIdx.x] = N * Factor + n::Offset; })");
  const char *Kernel = nullptr, *Variable = nullptr;
  RTC(hiprtcAddNameExpression(Program, "scale<real, 2>"));
  RTC(hiprtcAddNameExpression(Program, "&n::Offset"));
  EXPECT(hiprtcGetLoweredName(Program, "&n::Offset", &Variable) == HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
  hipDeviceProp_t Device;
  OK(hipGetDeviceProperties(&Device, 0));
  std::string Architecture = std::string("--gpu-architecture=") + Device.gcnArchName;
  const char *Options[] = {"-DFACTOR=20", Architecture.c_str()};
  hiprtcResult Result = hiprtcCompileProgram(Program, 2, Options);
  fputs(logOf(Program).c_str(), stderr);
  EXPECT(Result == HIPRTC_SUCCESS && logOf(Program).empty());
  RTC(hiprtcGetLoweredName(Program, "scale<real, 2>", &Kernel));
  RTC(hiprtcGetLoweredName(Program, "&n::Offset", &Variable));
  EXPECT(hiprtcGetLoweredName(Program, "other", &Kernel) == HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);

  size_t Bytes;
  RTC(hiprtcGetCodeSize(Program, &Bytes));
  std::string Code(Bytes, 0);
  RTC(hiprtcGetCode(Program, Code.data()));
  hipModule_t Module;
  hipFunction_t Function;
  void *Offset;
  OK(hipModuleLoadData(&Module, Code.data()));
  OK(hipModuleGetFunction(&Function, Module, Kernel));
  OK(hipModuleGetGlobal(&Offset, nullptr, Module, Variable));
  OK(hipMemsetD32(Offset, 2, 1));
  float *Values = allocate<float>();
  void *Arguments[] = {&Values};
  OK(hipModuleLaunchKernel(Function, 1, 1, 1, 1, 1, 1, 0, nullptr, Arguments, nullptr));
  EXPECT(fetch(Values) == 42);
  hiprtcProgram Stale = Program;
  RTC(hiprtcDestroyProgram(&Program));
  EXPECT(hiprtcGetCodeSize(Stale, &Bytes) == HIPRTC_ERROR_INVALID_PROGRAM);

  Program = programOf("\n__global__ void k() { missing(); }");
  EXPECT(hiprtcCompileProgram(Program, 0, nullptr) == HIPRTC_ERROR_COMPILATION);
  EXPECT(logOf(Program).find("scale.cu:2:23: error") != std::string::npos);
}
