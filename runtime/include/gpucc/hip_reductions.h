// How __gpucc_reduce joins the words of a warp. This header is C, because the
// device library includes it too.

#pragma once

#ifdef __cplusplus
namespace __gpucc {
#endif
enum Reduction {
  ReduceAdd,
  ReduceMin,
  ReduceMax,
  ReduceUnsignedMin,
  ReduceUnsignedMax,
  ReduceAnd,
  ReduceOr,
  ReduceXor
};
#ifdef __cplusplus
}
#endif
