#include "Region.h"

namespace gpucc::hip {

Region::Region(hipPitchedPtr Base, hipPos At, hipExtent Extent)
    : Extent(Extent), RowPitch(Base.pitch) {
  require(Base.ptr != nullptr, "the address is null");
  if (checkedAdd(At.x, Extent.width) > RowPitch)
    fail(hipErrorInvalidPitchValue,
         "a row of " + std::to_string(At.x + Extent.width) +
             " bytes is longer than the pitch of " + std::to_string(RowPitch));
  bool HasSlices = At.z || Extent.depth > 1;
  require(!HasSlices || checkedAdd(At.y, Extent.height) <= Base.ysize,
          "a slice has fewer rows than the extent");
  SlicePitch =
      checkedMultiply(RowPitch, HasSlices ? Base.ysize : Extent.height);
  size_t Skipped = offset(At.x, At.y, At.z);
  Span = offset(Extent.width, Extent.height - 1, Extent.depth - 1);
  Home = findRange(Base.ptr, checkedAdd(Skipped, Span));
  Start = Home ? Home->Start + Home->offsetOf(Base.ptr)
               : static_cast<char *>(Base.ptr);
  Start += Skipped;
}

Region stagingFor(hipExtent E) {
  releaseFinished();
  std::shared_ptr<char[]> Bytes(new char[E.width * E.height * E.depth]);
  Region R({Bytes.get(), E.width, E.width, E.height}, {}, E);
  R.Staging = std::move(Bytes);
  return R;
}

} // namespace gpucc::hip
