// The order of all work on the device.
//
// Streams share one VkQueue, on which a wait would hold up every one of them.
// So a step is held back in its line until all that it follows has been
// recorded, and the queue needs only barriers. Steps are recorded into batches,
// which count up one timeline semaphore as they finish.

#ifndef GPUCC_RUNTIME_VULKAN_TIMELINE_H
#define GPUCC_RUNTIME_VULKAN_TIMELINE_H

#include "Context.h"
#include <deque>
#include <functional>

namespace gpucc::hip::vk {

/// The end of a step.
class Ticket final : public Fence, public std::enable_shared_from_this<Ticket> {
public:
  bool done() override;
  void wait() override;
  int64_t nanoseconds() override { return Time; }

private:
  friend class Timeline;
  static constexpr uint64_t Held = UINT64_MAX;

  /// The step is over when this batch is.
  std::atomic<uint64_t> Batch = Held;
  /// Its commands are in this stretch between barriers, or an earlier one.
  uint64_t Stretch = 0;
  int64_t Time = 0;
};
using TicketRef = std::shared_ptr<Ticket>;

/// With nothing set, it only has a place in the order.
struct Step {
  /// It follows these, and the steps before it in its line.
  std::vector<TicketRef> After;

  /// Commands for the device.
  std::function<void(VkCommandBuffer)> Record;
  /// Bound before them, if it is set.
  VkPipeline Code = VK_NULL_HANDLE;
  /// Stays until they have run.
  std::shared_ptr<void> Kept;
  bool IsTimed = false;

  /// Or else work for the host. It waits only for the host's earlier work, and
  /// for the device's up to the end of Needs, which is earlier in the line.
  std::function<void()> OnHost;
  TicketRef Needs;

  TicketRef End = std::make_shared<Ticket>();
};

/// The steps of one stream.
class Line : public std::enable_shared_from_this<Line> {
public:
  /// Returns the end of the last. They start without being asked to.
  TicketRef add(std::vector<Step> New, const Queue::Waits &After);

private:
  friend class Timeline;

  std::deque<Step> Steps;
  /// A thread is doing the first step's work for the host.
  bool IsBusy = false;
  /// As a ticket's, for all the steps that have left.
  uint64_t Batch = 0, Stretch = 0;
};

std::unique_ptr<Gate> makeHeldTicket();

void openTimeline();
void closeTimeline();

} // namespace gpucc::hip::vk

#endif
