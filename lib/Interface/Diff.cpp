// Compares two interfaces from the side of a host that was written for the
// older one. A host knows kernels by symbol, arguments by position and members
// by offset. So a new name breaks nothing, unless an old name has moved.

#include "gpucc/Interface/Reports.h"
#include <algorithm>
#include <set>

namespace gpucc {
namespace {

using std::to_string;

class Differ {
public:
  Differ(const KernelInterface &Old, const KernelInterface &New)
      : Old(Old), New(New) {}
  std::vector<Change> run();

private:
  void compareKernels(const FunctionInterface &A, const FunctionInterface &B);
  void compareTypes(const std::string &Where, TypeId A, TypeId B);
  void compareMembers(const std::string &Where, const TypeLayout &A,
                      const TypeLayout &B);
  void compareEnumerators(const std::string &Where, const TypeLayout &A,
                          const TypeLayout &B);
  void add(bool Breaks, const std::string &Where, const std::string &What) {
    Changes.push_back({Breaks, printable(Where + ": " + What)});
  }
  void compare(bool Breaks, const std::string &Where, const std::string &What,
               const std::string &From, const std::string &To) {
    if (From != To)
      add(Breaks, Where, What + " changed from " + From + " to " + To);
  }

  const KernelInterface &Old, &New;
  std::vector<Change> Changes;
  struct Pair {
    std::string Where;
    TypeId A, B;
  };
  /// Pointers can chain without end, so their targets wait here.
  std::vector<Pair> Pointees;
  std::set<std::pair<TypeId, TypeId>> Compared;
};

} // namespace

static std::string quote(const std::string &Name) { return "'" + Name + "'"; }

template <typename T>
static const T *named(const std::vector<T> &List, const std::string &Name) {
  auto Found = std::find_if(List.begin(), List.end(),
                            [&](const T &Item) { return Item.Name == Name; });
  return Name.empty() || Found == List.end() ? nullptr : &*Found;
}

/// Bases and unnamed members give their members to the record around them.
static void flatten(const KernelInterface &Interface, const TypeLayout &Record,
                    uint64_t Base, std::vector<Member> &Out) {
  for (Member M : Record.Members) {
    M.BitOffset += Base;
    if (M.Name.empty())
      flatten(Interface, Interface.Types[M.Type], M.BitOffset, Out);
    else
      Out.push_back(std::move(M));
  }
}

void Differ::compareMembers(const std::string &Where, const TypeLayout &A,
                            const TypeLayout &B) {
  std::vector<Member> Before, After;
  flatten(Old, A, 0, Before);
  flatten(New, B, 0, After);
  std::vector<bool> Matched(After.size());
  auto Match = [&](auto IsIt) -> const Member * {
    for (size_t I = 0; I < After.size(); ++I)
      if (!Matched[I] && IsIt(After[I])) {
        Matched[I] = true;
        return &After[I];
      }
    return nullptr;
  };
  auto Position = [](const Member &M) {
    return to_string(M.offset()) +
           (M.BitOffset % 8 ? "." + to_string(M.BitOffset % 8) : "");
  };

  for (const Member &From : Before) {
    std::string Here = Where + ", member " + quote(From.Name);
    const Member *To =
        Match([&](const Member &M) { return M.Name == From.Name; });
    if (!To)
      To = Match([&](const Member &M) {
        return M.BitOffset == From.BitOffset && !named(Before, M.Name);
      });
    if (!To) {
      add(true, Here, "removed");
      continue;
    }
    compare(false, Here, "name", quote(From.Name), quote(To->Name));
    compare(true, Here, "offset", Position(From), Position(*To));
    compare(true, Here, "bit width", to_string(From.BitWidth),
            to_string(To->BitWidth));
    compareTypes(Here, From.Type, To->Type);
  }
  // An old host leaves a new member unset, even one that fits in padding.
  for (size_t I = 0; I < After.size(); ++I)
    if (!Matched[I])
      add(B.Kind != TypeKind::Union, Where + ", member " + quote(After[I].Name),
          "added at offset " + Position(After[I]));
}

void Differ::compareEnumerators(const std::string &Where, const TypeLayout &A,
                                const TypeLayout &B) {
  for (const Enumerator &From : A.Enumerators) {
    std::string Here = Where + ", enumerator " + quote(From.Name);
    if (const Enumerator *To = named(B.Enumerators, From.Name))
      compare(true, Here, "value", to_string(From.Value), to_string(To->Value));
    else
      add(std::none_of(B.Enumerators.begin(), B.Enumerators.end(),
                       [&](const Enumerator &E) {
                         return E.Value == From.Value &&
                                !named(A.Enumerators, E.Name);
                       }),
          Here, "removed");
  }
  for (const Enumerator &To : B.Enumerators)
    if (!named(A.Enumerators, To.Name))
      add(false, Where + ", enumerator " + quote(To.Name), "added");
}

void Differ::compareTypes(const std::string &Where, TypeId AId, TypeId BId) {
  const TypeLayout &A = Old.Types[AId], &B = New.Types[BId];
  // A record is reported once for each kernel, where it is first met.
  if ((A.isRecord() || A.Kind == TypeKind::Pointer) &&
      !Compared.emplace(AId, BId).second && A.isRecord() && A.Kind == B.Kind)
    return;
  bool KnownByName =
      A.Kind == TypeKind::Image || (A.Kind == TypeKind::Opaque && A.Size);
  bool IsScalar = !A.isRecord() && !A.hasElement();
  if (A.Kind != B.Kind || (KnownByName && A.Name != B.Name) ||
      (IsScalar && A.Kind != TypeKind::Image && A.Kind != TypeKind::Sampler &&
       A.Size != B.Size) ||
      A.Count != B.Count)
    return add(true, Where,
               "type changed from " + quote(A.Name) + " to " + quote(B.Name));

  if (A.isRecord() || A.Kind == TypeKind::Enum)
    compare(false, Where, "type name", quote(A.Name), quote(B.Name));
  if (A.isRecord()) {
    compare(true, Where, "size", to_string(A.Size), to_string(B.Size));
    compare(B.Align > A.Align, Where, "alignment", to_string(A.Align),
            to_string(B.Align));
    compareMembers(Where, A, B);
  } else if (A.Kind == TypeKind::Pointer) {
    // A host binds a buffer to global and to constant memory alike.
    compare((A.Space == AddressSpace::Local) !=
                (B.Space == AddressSpace::Local),
            Where, "address space", std::string(nameOf(A.Space)),
            std::string(nameOf(B.Space)));
    compare(true, Where, "pointer size", to_string(A.Size), to_string(B.Size));
    // A host may have made the buffer read-only.
    if (A.ReadOnly != B.ReadOnly)
      add(A.ReadOnly, Where, A.ReadOnly ? "now written to" : "now only read");
    Pointees.push_back({Where, A.Element, B.Element});
  } else if (A.hasElement()) {
    compareTypes(Where, A.Element, B.Element);
    compareEnumerators(Where, A, B);
  }
}

/// What a host has to set or make for a shader besides its arguments.
static std::set<std::string> duties(const FunctionInterface &Kernel) {
  std::set<std::string> Duties;
  for (const SpecializationConstant &C : Kernel.Constants)
    Duties.insert("specialisation constant " + to_string(C.Id) + " (" +
                  std::string(nameOf(C.Kind)) + " " + to_string(C.Index) + ")");
  for (const ConstantSampler &Sampler : Kernel.Samplers)
    Duties.insert("constant sampler " + Sampler.describeState() + " at " +
                  Sampler.Slot.describe());
  for (const HiddenBuffer &Hidden : Kernel.Hidden)
    Duties.insert("buffer of " + std::string(nameOf(Hidden.Kind)) + " at " +
                  Hidden.Slot.describe());
  if (Kernel.SubGroupSize)
    Duties.insert("sub-group size " + to_string(Kernel.SubGroupSize));
  return Duties;
}

void Differ::compareKernels(const FunctionInterface &A,
                            const FunctionInterface &B) {
  std::string Where = "kernel " + quote(A.Name);
  auto Shape = [](const std::vector<uint32_t> &Size) {
    return Size.empty() ? "any"
                        : to_string(Size[0]) + "x" + to_string(Size[1]) + "x" +
                              to_string(Size[2]);
  };
  compare(!B.WorkGroupSize.empty(), Where, "work-group size",
          Shape(A.WorkGroupSize), Shape(B.WorkGroupSize));

  if (Old.IsVulkan && New.IsVulkan) {
    std::set<std::string> Before = duties(A);
    for (const std::string &Duty : duties(B))
      if (!Before.erase(Duty))
        add(true, Where + ", " + Duty, "added");
    for (const std::string &Duty : Before)
      add(false, Where + ", " + Duty, "removed");
  }

  Compared.clear();
  for (size_t I = 0; I < std::max(A.Arguments.size(), B.Arguments.size());
       ++I) {
    const Parameter &Named =
        I < A.Arguments.size() ? A.Arguments[I] : B.Arguments[I];
    std::string Here =
        Where + ", argument " + to_string(I) + " " + quote(Named.Name);
    if (I >= A.Arguments.size() || I >= B.Arguments.size()) {
      add(true, Here, I < A.Arguments.size() ? "removed" : "added");
      continue;
    }
    const Parameter &From = A.Arguments[I], &To = B.Arguments[I];
    bool Moved = named(B.Arguments, From.Name) || named(A.Arguments, To.Name);
    compare(Moved, Here, "name", quote(From.Name), quote(To.Name));
    // Only AMDGPU has a segment that a host fills by offset.
    if (Old.isAMDGPU() && New.isAMDGPU())
      compare(true, Here, "offset", to_string(From.Offset),
              to_string(To.Offset));
    if (From.Bound && To.Bound)
      compare(true, Here, "resource", From.Bound->describe(),
              To.Bound->describe());
    compareTypes(Here, From.Type, To.Type);
    std::set<std::pair<TypeId, TypeId>> Followed;
    while (!Pointees.empty())
      for (const Pair &P : std::exchange(Pointees, {}))
        if (Followed.emplace(P.A, P.B).second)
          compareTypes(P.Where, P.A, P.B);
  }
}

std::vector<Change> Differ::run() {
  compare(false, "module", "target", Old.Target, New.Target);
  if (Old.IsVulkan != New.IsVulkan)
    add(true, "module",
        New.IsVulkan ? "now a Vulkan shader" : "no longer a Vulkan shader");
  if (Old.Options && New.Options && !Old.IsVulkan && !New.IsVulkan) {
    BuildOptions Before = *Old.Options;
    for (const std::string &Option : *New.Options)
      if (!Before.erase(Option))
        add(Option != option::FlushDenormals,
            "module, build option " + quote(Option), "added");
    for (const std::string &Option : Before)
      add(false, "module, build option " + quote(Option), "removed");
  }
  std::map<std::string, const FunctionInterface *> Unmatched;
  for (const FunctionInterface *Kernel : New.kernels())
    Unmatched[Kernel->Symbol] = Kernel;
  for (const FunctionInterface *Kernel : Old.kernels()) {
    if (auto Same = Unmatched.extract(Kernel->Symbol))
      compareKernels(*Kernel, *Same.mapped());
    else
      add(true, "kernel " + quote(Kernel->Name),
          "removed: " + signatureOf(*Kernel));
  }
  for (const FunctionInterface *Kernel : New.kernels())
    if (Unmatched.count(Kernel->Symbol))
      add(false, "kernel " + quote(Kernel->Name),
          "added: " + signatureOf(*Kernel));
  return Changes;
}

std::vector<Change> diff(const KernelInterface &Old,
                         const KernelInterface &New) {
  return Differ(Old, New).run();
}

} // namespace gpucc
