/* hipRTC compiles device code while a program runs.
 */

#ifndef GPUCC_HIP_HIPRTC_H
#define GPUCC_HIP_HIPRTC_H

#include "hip_common.h"

typedef enum hiprtcResult {
  HIPRTC_SUCCESS,
  HIPRTC_ERROR_OUT_OF_MEMORY,
  HIPRTC_ERROR_PROGRAM_CREATION_FAILURE,
  HIPRTC_ERROR_INVALID_INPUT,
  HIPRTC_ERROR_INVALID_PROGRAM,
  HIPRTC_ERROR_INVALID_OPTION,
  HIPRTC_ERROR_COMPILATION,
  HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE,
  HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION,
  HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION,
  HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
  HIPRTC_ERROR_INTERNAL_ERROR
} hiprtcResult;

typedef struct _hiprtcProgram *hiprtcProgram;

#ifdef __cplusplus
extern "C" {
#endif

/* hipRTC */
const char *hiprtcGetErrorString(hiprtcResult);
hiprtcResult hiprtcVersion(int *major, int *minor);
hiprtcResult hiprtcCreateProgram(hiprtcProgram *, const char *source,
                                 const char *name, int headerCount,
                                 const char *const *headers,
                                 const char *const *headerNames);
hiprtcResult hiprtcDestroyProgram(hiprtcProgram *);
hiprtcResult hiprtcAddNameExpression(hiprtcProgram, const char *expression);
hiprtcResult hiprtcCompileProgram(hiprtcProgram, int optionCount,
                                  const char *const *options);
hiprtcResult hiprtcGetLoweredName(hiprtcProgram, const char *expression,
                                  const char **symbol);
hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram, size_t *bytes);
hiprtcResult hiprtcGetProgramLog(hiprtcProgram, char *log);
hiprtcResult hiprtcGetCodeSize(hiprtcProgram, size_t *bytes);
hiprtcResult hiprtcGetCode(hiprtcProgram, char *code);

#ifdef __cplusplus
}
#endif

#endif
