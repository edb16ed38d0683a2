#include "Queue.h"
#include "Operation.h"
#include "Pools.h"
#include "Program.h"
#include "Transfers.h"
#include "gpucc/Offload/ShaderABI.h"

namespace gpucc::hip::vk {
namespace {

class LineQueue final : public Queue {
public:
  std::shared_ptr<Fence> submit(const Dispatch &D, const Waits &W) override;
  std::shared_ptr<Fence> submit(const Copy &C, const Waits &W) override {
    return Steps->add(stepsOf(C), W);
  }
  std::shared_ptr<Fence> submit(const Fill &F, const Waits &W) override {
    return Steps->add(stepsOf(F), W);
  }
  std::shared_ptr<Fence> submit(const Marker &M, const Waits &W) override {
    std::vector<Step> One(1);
    One[0].IsTimed = M.IsTimed;
    return Steps->add(std::move(One), W);
  }

private:
  std::shared_ptr<Line> Steps = std::make_shared<Line>();
};

} // namespace

static void writeArguments(const Dispatch &D, char *Block) {
  const Kernel &K = *D.What.Code;
  std::copy(D.What.Arguments.begin(), D.What.Arguments.end(), Block);
  size_t Next = K.Needs->HiddenOffset;
  for (offload::HiddenArgument Hidden : K.Needs->Hidden) {
    if (Hidden == offload::HiddenArgument::SharedMemory)
      continue;
    auto Address =
        uintptr_t(Hidden == offload::HiddenArgument::Variables  ? K.Variables
                  : Hidden == offload::HiddenArgument::Messages ? D.Messages
                                                                : D.Checks);
    memcpy(Block + Next, &Address, sizeof Address);
    Next += sizeof Address;
  }
}

/// In as many parts as the device's limit takes.
static void dispatch(VkCommandBuffer Commands, offload::PushConstants Push) {
  const Context &C = context();
  const uint32_t *Most = C.limits().maxComputeWorkGroupCount;
  uint32_t *First = Push.FirstBlock;
  auto Count = [&](unsigned Axis) {
    return std::min(Push.GridSize[Axis] - First[Axis], Most[Axis]);
  };
  for (First[2] = 0; Count(2); First[2] += Count(2))
    for (First[1] = 0; Count(1); First[1] += Count(1))
      for (First[0] = 0; Count(0); First[0] += Count(0)) {
        VK.CmdPushConstants(Commands, C.Layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                            sizeof Push, &Push);
        VK.CmdDispatch(Commands, Count(0), Count(1), Count(2));
      }
}

std::shared_ptr<Fence> LineQueue::submit(const Dispatch &D, const Waits &W) {
  const Launch &L = D.What;
  std::vector<Step> One(1);
  offload::PushConstants Push = {{}, {L.Grid.x, L.Grid.y, L.Grid.z}, {}};
  if (uint32_t Bytes = L.Code->Needs->ArgumentBytes;
      offload::fitsInPushConstants(Bytes)) {
    writeArguments(D, Push.Arguments);
  } else {
    std::shared_ptr<Slice> Block = scratchSlice(Bytes);
    writeArguments(D, Block->Address);
    auto Address = uintptr_t(Block->OnDevice);
    memcpy(Push.Arguments, &Address, sizeof Address);
    One[0].Kept = std::move(Block);
  }
  One[0].Code = handleOf(D.Code);
  One[0].Record = [Push](VkCommandBuffer Commands) {
    dispatch(Commands, Push);
  };
  return Steps->add(std::move(One), W);
}

std::unique_ptr<Queue> makeLineQueue() { return std::make_unique<LineQueue>(); }

} // namespace gpucc::hip::vk
