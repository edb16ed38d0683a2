// The device copies between its buffers. The host copies where one side has no
// buffer and it can reach the other. Anything else goes through two staging
// buffers in turn, so that the host works on one while the device has the
// other.

#include "Transfers.h"
#include "Operation.h"
#include "Pools.h"

namespace gpucc::hip::vk {
namespace {

constexpr size_t ChunkBytes = size_t(4) << 20;
constexpr size_t RowsPerCommand = 1024;

struct Side {
  /// Null for memory that the device cannot reach.
  VkBuffer Buffer;
  uint64_t Offset;
  /// Zero for memory that the host cannot reach.
  uintptr_t OnHost;
  size_t RowPitch = 0, SlicePitch = 0;
};

/// A part of a copy. Its bytes are counted row by row.
struct Transfer {
  Side To, From;
  hipExtent Extent;
  size_t First, End;

  /// Calls \p Visit with the offsets on both sides and the size of each piece.
  template <typename Function> void forEachPiece(Function Visit) const {
    for (size_t At = First; At < End;) {
      size_t X = At % Extent.width, Row = At / Extent.width;
      size_t Y = Row % Extent.height, Z = Row / Extent.height;
      size_t Bytes = std::min(Extent.width - X, End - At);
      Visit(X + Y * To.RowPitch + Z * To.SlicePitch,
            X + Y * From.RowPitch + Z * From.SlicePitch, Bytes);
      At += Bytes;
    }
  }
};

} // namespace

static Side sideOf(const Slice &S, const char *Start) {
  uint64_t Offset = S.Offset + (Start - S.Address);
  return {S.Home.Buffer, Offset,
          S.Home.Mapping ? uintptr_t(S.Home.Mapping) + Offset : 0};
}

static Side onlyOnHost(const void *Start) {
  return {VK_NULL_HANDLE, 0, uintptr_t(Start)};
}

static Side sideOf(const Region &R) {
  const Memory *M = R.Home ? R.Home->memory() : nullptr;
  Side S =
      M ? sideOf(*static_cast<const Slice *>(M), R.Start) : onlyOnHost(R.Start);
  S.RowPitch = R.RowPitch;
  S.SlicePitch = R.SlicePitch;
  return S;
}

static Step onDevice(const Transfer &T, std::shared_ptr<Slice> Staging = {}) {
  Step S;
  S.Kept = std::move(Staging);
  S.Record = [T](VkCommandBuffer Commands) {
    std::vector<VkBufferCopy> Pieces;
    auto Flush = [&] {
      VK.CmdCopyBuffer(Commands, T.From.Buffer, T.To.Buffer, Pieces.size(),
                       Pieces.data());
      Pieces.clear();
    };
    T.forEachPiece([&](size_t To, size_t From, size_t Bytes) {
      if (Pieces.size() == RowsPerCommand)
        Flush();
      Pieces.push_back({T.From.Offset + From, T.To.Offset + To, Bytes});
    });
    Flush();
  };
  return S;
}

static Step onHost(const Transfer &T, TicketRef Needs,
                   std::shared_ptr<Slice> Staging = {}) {
  Step S;
  S.Kept = std::move(Staging);
  S.Needs = std::move(Needs);
  S.OnHost = [T] {
    T.forEachPiece([&](size_t To, size_t From, size_t Bytes) {
      memcpy(pointerTo(T.To.OnHost + To), pointerTo(T.From.OnHost + From),
             Bytes);
    });
  };
  return S;
}

static std::vector<Step> staged(const Transfer &Whole) {
  size_t Chunks = (Whole.End + ChunkBytes - 1) / ChunkBytes;
  std::shared_ptr<Slice> Staging =
      scratchSlice(std::min(Whole.End, 2 * ChunkBytes));
  // A chunk's way into its staging buffer, or out of it.
  auto Part = [&](size_t Chunk, bool IsInward) {
    Transfer T = Whole;
    T.First = Chunk * ChunkBytes;
    T.End = std::min(T.First + ChunkBytes, Whole.End);
    Side Between = sideOf(*Staging, Staging->Address + Chunk % 2 * ChunkBytes);
    (IsInward ? T.To : T.From) = {Between.Buffer, Between.Offset - T.First,
                                  Between.OnHost - T.First, T.Extent.width,
                                  T.Extent.width * T.Extent.height};
    return T;
  };

  std::vector<Step> Steps;
  // The device's last use of each buffer.
  TicketRef Used[2];
  auto AddForDevice = [&](size_t Chunk, bool IsInward) {
    Steps.push_back(onDevice(Part(Chunk, IsInward), Staging));
    Used[Chunk % 2] = Steps.back().End;
  };
  bool IsUpload = Whole.To.Buffer != VK_NULL_HANDLE;
  if (!IsUpload)
    AddForDevice(0, /*IsInward=*/true);
  for (size_t I = 0; I < Chunks; ++I) {
    if (!IsUpload && I + 1 < Chunks)
      AddForDevice(I + 1, /*IsInward=*/true);
    Steps.push_back(onHost(Part(I, IsUpload), Used[I % 2], Staging));
    if (IsUpload)
      AddForDevice(I, /*IsInward=*/false);
  }
  return Steps;
}

static std::vector<Step> stepsOf(const Side &To, const Side &From,
                                 hipExtent E) {
  Transfer Whole = {To, From, E, 0, E.width * E.height * E.depth};
  if (To.Buffer && From.Buffer)
    return {onDevice(Whole)};
  if (!To.OnHost || !From.OnHost)
    return staged(Whole);
  Step Earlier;
  return {Earlier, onHost(Whole, Earlier.End)};
}

std::vector<Step> stepsOf(const Copy &C) {
  bool IsOneRow = C.To.isContiguous() && C.From.isContiguous();
  return stepsOf(sideOf(C.To), sideOf(C.From),
                 IsOneRow ? hipExtent{C.To.Span, 1, 1} : C.To.Extent);
}

std::vector<Step> stepsOf(const Fill &F) {
  uint32_t Word = F.ValueBytes == 1   ? (F.Value & 0xff) * 0x01010101
                  : F.ValueBytes == 2 ? (F.Value & 0xffff) * 0x00010001
                                      : F.Value;
  Side To = sideOf(F.To);
  hipExtent E = F.To.isContiguous() ? hipExtent{F.To.Span, 1, 1} : F.To.Extent;
  Transfer Rows = {To, To, E, 0, E.width * E.height * E.depth};

  // Vulkan fills only whole words. The bytes at the ends are copied.
  std::shared_ptr<Slice> Pattern;
  if ((To.Offset | E.width | To.RowPitch | To.SlicePitch) % sizeof Word) {
    Pattern = scratchSlice(sizeof Word);
    memcpy(Pattern->Address, &Word, sizeof Word);
  }
  Step S;
  S.Kept = Pattern;
  S.Record = [Rows, Word, From = Pattern.get()](VkCommandBuffer Commands) {
    VkBuffer Buffer = Rows.To.Buffer;
    auto CopyEnd = [&](uint64_t Start, uint64_t End) {
      if (Start == End)
        return;
      VkBufferCopy Piece = {From->Offset + Start % 4, Start, End - Start};
      VK.CmdCopyBuffer(Commands, From->Home.Buffer, Buffer, 1, &Piece);
    };
    Rows.forEachPiece([&](size_t At, size_t, size_t Bytes) {
      uint64_t Start = Rows.To.Offset + At, End = Start + Bytes;
      uint64_t FirstWord = std::min(roundUp(Start, 4), End);
      uint64_t WordsEnd = std::max(End / 4 * 4, FirstWord);
      CopyEnd(Start, FirstWord);
      if (FirstWord < WordsEnd)
        VK.CmdFillBuffer(Commands, Buffer, FirstWord, WordsEnd - FirstWord,
                         Word);
      CopyEnd(WordsEnd, End);
    });
  };
  return {S};
}

void Slice::copy(void *To, const void *From, size_t Bytes) {
  auto SideAt = [&](const void *Start) {
    return uintptr_t(Start) - Home.Address < Home.Size
               ? sideOf(*this, static_cast<const char *>(Start))
               : onlyOnHost(Start);
  };
  std::make_shared<Line>()
      ->add(stepsOf(SideAt(To), SideAt(From), {Bytes, 1, 1}), {})
      ->wait();
}

} // namespace gpucc::hip::vk
