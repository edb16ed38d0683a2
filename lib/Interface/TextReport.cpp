#include "gpucc/Interface/Reports.h"
#include <algorithm>
#include <set>

namespace gpucc {

using Rows = std::vector<std::vector<std::string>>;
using std::to_string;

std::string printable(std::string_view Text) {
  std::string Result;
  for (size_t I = 0; I < Text.size(); ++I) {
    auto C = static_cast<unsigned char>(Text[I]);
    // In UTF-8, the second range of control characters is C2 80 to C2 9F.
    bool IsHighControl =
        C == 0xc2 && I + 1 < Text.size() && (Text[I + 1] & 0xe0) == 0x80;
    if (IsHighControl)
      C = Text[++I];
    if (C < ' ' || C == 0x7f || IsHighControl)
      Result +=
          {'\\', 'x', "0123456789abcdef"[C / 16], "0123456789abcdef"[C % 16]};
    else
      Result += Text[I];
  }
  return Result;
}

std::string toColumns(const Rows &Table) {
  auto WidthOf = [](const std::string &Cell) -> size_t {
    return std::count_if(Cell.begin(), Cell.end(),
                         [](char C) { return (C & 0xc0) != 0x80; });
  };
  std::vector<size_t> Widths;
  for (const auto &Row : Table) {
    Widths.resize(std::max(Widths.size(), Row.size()));
    for (size_t I = 0; I < Row.size(); ++I)
      Widths[I] = std::max(Widths[I], WidthOf(printable(Row[I])));
  }
  std::string Text;
  for (const auto &Row : Table) {
    for (size_t I = 0; I < Row.size(); ++I) {
      std::string Cell = printable(Row[I]);
      Text += "  " + Cell + std::string(Widths[I] - WidthOf(Cell), ' ');
    }
    Text.erase(Text.find_last_not_of(' ') + 1);
    Text += '\n';
  }
  return Text;
}

std::string signatureOf(const FunctionInterface &Kernel) {
  std::string Text = "kernel void " + Kernel.Name + "(";
  for (const Parameter &P : Kernel.Arguments) {
    bool NeedsSpace = !P.TypeName.empty() && P.TypeName.back() != '*';
    Text += (&P == Kernel.Arguments.data() ? "" : ", ") + P.TypeName +
            (NeedsSpace ? " " : "") + P.Name;
  }
  return printable(Text + ")");
}

/// A shader's arguments are not passed, but bound.
static std::string describeBindings(const KernelInterface &Interface,
                                    const FunctionInterface &Kernel) {
  Rows Table = {{"name", "type", "size", "align", "set", "binding", "offset",
                 "resource"}};
  auto If = [](bool Has, uint32_t Number) {
    return Has ? to_string(Number) : "-";
  };
  for (const Parameter &P : Kernel.Arguments) {
    const TypeLayout &Type = Interface.typeOf(P);
    const Resource &Bound = *P.Bound;
    Table.push_back({P.Name.empty() ? "(unnamed)" : P.Name, P.TypeName,
                     If(Type.isPlainData(), Type.Size),
                     If(Type.isPlainData(), Type.Align),
                     If(Bound.isDescriptor(), Bound.Slot.Set),
                     If(Bound.isDescriptor(), Bound.Slot.Binding),
                     If(Type.isPlainData(), Bound.Offset),
                     std::string(nameOf(Bound.Kind))});
  }
  for (const ConstantSampler &Sampler : Kernel.Samplers)
    Table.push_back({"(constant)", "sampler_t", "-", "-",
                     to_string(Sampler.Slot.Set),
                     to_string(Sampler.Slot.Binding), "-",
                     "sampler:" + Sampler.describeState()});
  for (const HiddenBuffer &Hidden : Kernel.Hidden)
    Table.push_back({"(" + std::string(nameOf(Hidden.Kind)) + ")", "-", "-",
                     "-", to_string(Hidden.Slot.Set),
                     to_string(Hidden.Slot.Binding), "-",
                     std::string(nameOf(ResourceKind::StorageBuffer))});
  std::string Text = Table.size() > 1 ? toColumns(Table) : "";
  for (const SpecializationConstant &C : Kernel.Constants)
    Text += "  specialisation constant " + to_string(C.Id) + ": " +
            printable(Kernel.describe(C)) + "\n";
  if (Kernel.LocalBytes)
    Text += "  local " + to_string(Kernel.LocalBytes) + " bytes\n";
  if (Kernel.LocalBytesPerItem)
    Text += "  local " + to_string(Kernel.LocalBytesPerItem) +
            " bytes for each work-item\n";
  if (Kernel.UsesSubGroups)
    Text += "  uses sub-groups\n";
  return Text;
}

static std::string describe(const KernelResources &Used) {
  std::string Text = "  scratch " + to_string(Used.ScratchBytes) +
                     " bytes, local " + to_string(Used.LocalBytes) +
                     " bytes, " + to_string(Used.VGPRs) + " VGPRs, " +
                     to_string(Used.SGPRs) + " SGPRs\n  ";
  if (Used.MaxOccupancy)
    Text += "occupancy " + to_string(Used.Occupancy) + " of " +
            to_string(Used.MaxOccupancy) + " waves per SIMD, ";
  return Text + "spills " + to_string(Used.SpilledVGPRs) + " VGPRs and " +
         to_string(Used.SpilledSGPRs) + " SGPRs, work-groups of up to " +
         to_string(Used.MaxWorkGroupSize) + " in waves of " +
         to_string(Used.WaveSize) + "\n";
}

static std::string describeFunction(const KernelInterface &Interface,
                                    const FunctionInterface &F,
                                    const ResourceMap &Resources) {
  std::string Text = (F.IsKernel ? "kernel " : "function ") +
                     printable(F.Name) +
                     " (--abi=" + std::string(nameOf(F.Mode));
  if (F.IsKernel && !Interface.IsVulkan)
    Text +=
        ", " + to_string(Interface.argumentBytes(F)) + " bytes of arguments";
  if (!F.WorkGroupSize.empty())
    Text += ", work-group size " + to_string(F.WorkGroupSize[0]) + "x" +
            to_string(F.WorkGroupSize[1]) + "x" + to_string(F.WorkGroupSize[2]);
  if (F.SubGroupSize)
    Text += ", sub-group size " + to_string(F.SubGroupSize);
  Text += F.IsDefined ? ")\n" : ", defined elsewhere)\n";
  if (F.IsKernel && Interface.IsVulkan)
    return Text + describeBindings(Interface, F);
  if (auto Used = Resources.find(F.Symbol); Used != Resources.end())
    Text += describe(Used->second);

  Rows Table = {{"name", "type", "size", "align", "offset", "passed",
                 "registers", "why"}};
  auto Add = [&](const std::string &Name, const Parameter &P) {
    const TypeLayout &Type = Interface.typeOf(P);
    bool ShowsCarrier = P.Passing == PassingKind::Direct ||
                        P.Passing == PassingKind::ByReference;
    Table.push_back(
        {Name, P.TypeName, to_string(Type.Size), to_string(Type.Align),
         F.IsKernel ? to_string(P.Offset) : "-",
         std::string(nameOf(P.Passing)) + (ShowsCarrier ? " " + P.Carrier : ""),
         Interface.isAMDGPU() && !F.IsKernel ? to_string(P.Registers) : "-",
         std::string(explain(P.Why))});
  };
  for (const Parameter &P : F.Arguments)
    Add(P.Name.empty() ? "(unnamed)" : P.Name, P);
  if (F.Result.Why != Rule::Void)
    Add("(result)", F.Result);
  return Table.size() > 1 ? Text + toColumns(Table) : Text;
}

/// Draws the members of a record, and those of its unnamed parts in place.
static void drawMembers(const KernelInterface &Interface,
                        const TypeLayout &Record, uint64_t Base,
                        const std::string &Indent, Rows &Table) {
  auto Position = [&](uint64_t Bits) {
    return to_string((Base + Bits) / 8) +
           ((Base + Bits) % 8 ? "." + to_string(Bits % 8) : "");
  };
  auto Size = [](uint64_t Bits) {
    return Bits % 8 ? to_string(Bits) + " bits" : to_string(Bits / 8);
  };
  uint64_t End = 0;
  auto PadTo = [&](uint64_t Bits) {
    if (Bits > End)
      Table.push_back({Position(End), Size(Bits - End), Indent + "(padding)"});
  };
  for (const Member &M : Record.Members) {
    const TypeLayout &Type = Interface.Types[M.Type];
    uint64_t Bits = M.BitWidth ? M.BitWidth : 8 * Type.Size;
    std::string Name = M.IsBase         ? "(base)"
                       : M.Name.empty() ? "(unnamed)"
                                        : M.Name;
    PadTo(M.BitOffset);
    Table.push_back(
        {Position(M.BitOffset), Size(Bits), Indent + Name,
         M.TypeName + (Type.Kind == TypeKind::Pointer ? "  (pointer)" : "")});
    if (Type.isRecord() && Type.Name.empty())
      drawMembers(Interface, Type, Base + M.BitOffset, Indent + "  ", Table);
    End = std::max(End, M.BitOffset + Bits);
  }
  PadTo(8 * Record.Size);
}

std::string toText(const KernelInterface &Interface,
                   const ResourceMap &Resources) {
  std::string Text = "target " + printable(Interface.Target) +
                     (Interface.IsVulkan ? ", Vulkan\n" : "\n");
  if (!Interface.IsVulkan && Interface.Options && !Interface.Options->empty())
    Text += "build with " + toText(*Interface.Options) + "\n";
  for (bool Kernels : {true, false})
    for (const FunctionInterface &F : Interface.Functions)
      if (F.IsKernel == Kernels)
        Text += "\n" + describeFunction(Interface, F, Resources);

  std::set<TypeId> DrawnInPlace;
  for (const TypeLayout &Type : Interface.Types)
    for (const Member &M : Type.Members)
      if (Interface.Types[M.Type].Name.empty())
        DrawnInPlace.insert(M.Type);
  // Linked modules each bring their own copy of a shared type.
  std::set<std::string> Drawn;
  for (TypeId Id = 0; Id < Interface.Types.size(); ++Id) {
    const TypeLayout &Type = Interface.Types[Id];
    if (!Type.isRecord() || DrawnInPlace.count(Id))
      continue;
    Rows Table = {{"offset", "size", "member", "type"}};
    drawMembers(Interface, Type, 0, "", Table);
    std::string Drawing =
        "\n" + std::string(nameOf(Type.Kind)) + " " +
        (Type.Name.empty() ? "(unnamed)" : printable(Type.Name)) + " (size " +
        to_string(Type.Size) + ", align " + to_string(Type.Align) + ")\n" +
        toColumns(Table);
    if (Drawn.insert(Drawing).second)
      Text += Drawing;
  }
  return Text;
}

} // namespace gpucc
