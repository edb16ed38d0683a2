#include "gpucc/Interface/KernelInterface.h"

namespace gpucc {

std::string DescriptorSlot::describe() const {
  return "set " + std::to_string(Set) + ", binding " + std::to_string(Binding);
}

std::string Resource::describe() const {
  std::string Text(nameOf(Kind));
  if (isDescriptor())
    Text += " at " + Slot.describe();
  if (Offset || Kind == ResourceKind::PushConstant)
    Text += ", offset " + std::to_string(Offset);
  if (SamplerBits & SamplerNormalized)
    Text += ", normalized";
  if (SamplerBits & SamplerForIntegers)
    Text += ", integer";
  return Text;
}

std::string ConstantSampler::describeState() const {
  static constexpr const char *Modes[] = {"none",   "edge", "clamp", "repeat",
                                          "mirror", "none", "none",  "none"};
  return std::string(State & SamplerLinear ? "linear," : "nearest,") +
         Modes[(State & SamplerAddressing) / 2] +
         (State & SamplerNormalized ? ",normalized" : "") +
         (State & SamplerForIntegers ? ",integer" : "");
}

std::string FunctionInterface::describe(const SpecializationConstant &C) const {
  std::string Text(nameOf(C.Kind));
  if (C.isOfArgument())
    return Text + " of '" + Arguments[C.Index].Name + "'";
  if (C.Kind < ConstantKind::WorkDimensions)
    Text += {' ', "xyz"[C.Index]};
  return Text;
}

} // namespace gpucc
