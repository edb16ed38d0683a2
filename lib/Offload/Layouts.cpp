// Members are matched by name, and lambda captures by their variable. Names may
// differ where the bytes do not, because a member that only one side can have
// is often replaced by padding on the other.

#include "Layouts.h"
#include <algorithm>

namespace gpucc::offload {

using std::to_string;

static std::string quoted(const std::string &Name) { return "'" + Name + "'"; }
static std::string bytes(uint64_t Count) {
  return to_string(Count) + (Count == 1 ? " byte" : " bytes");
}

std::string LayoutComparison::both(const std::string &OnHost,
                                   const std::string &OnDevice) const {
  return OnHost + " on " + Host.Name + " and " + OnDevice + " on " +
         Device.Name;
}

static bool isInteger(const TypeLayout &T) {
  return T.Kind == TypeKind::Signed || T.Kind == TypeKind::Unsigned;
}

std::optional<Remark> LayoutComparison::compare(TypeId OnHost, TypeId OnDevice,
                                                const std::string &What,
                                                const Place &At) {
  const TypeLayout &H = Host.Types[OnHost], &D = Device.Types[OnDevice];
  auto IsIncomplete = [](const TypeLayout &T) {
    return T.Kind == TypeKind::Opaque && !T.Size;
  };
  if (IsIncomplete(H) || IsIncomplete(D))
    return std::nullopt;

  if (H.isRecord() && D.isRecord()) {
    if (!Seen.emplace(OnHost, OnDevice).second)
      return std::nullopt;
    if (std::optional<Remark> Inside = compareRecords(OnHost, OnDevice, At))
      return Inside;
  } else if (H.Kind == TypeKind::Array && D.Kind == TypeKind::Array &&
             H.Count != D.Count) {
    return Remark{
        At, What + " has " +
                both(to_string(H.Count) + " elements", to_string(D.Count))};
  } else if (H.Kind == D.Kind && H.hasElement()) {
    bool IsPointer = H.Kind == TypeKind::Pointer;
    std::string Inner = IsPointer ? "what " + What + " points to"
                        : H.Kind == TypeKind::Enum ? What
                                                   : "an element of " + What;
    if (!IsPointer || H.Size == D.Size)
      if (std::optional<Remark> Inside =
              compare(H.Element, D.Element, Inner, At))
        return Inside;
  }

  if (H.Size != D.Size)
    return Remark{At, What + " has " + both(bytes(H.Size), to_string(D.Size))};
  // A host often holds a half as an integer, and means it.
  if (H.Size > 2 && ((H.Kind == TypeKind::Float && isInteger(D)) ||
                     (D.Kind == TypeKind::Float && isInteger(H))))
    return Remark{At, What + " is " + both(quoted(H.Name), quoted(D.Name))};
  for (const Enumerator &Ours : H.Enumerators)
    for (const Enumerator &Theirs : D.Enumerators)
      if (Ours.Name == Theirs.Name && Ours.Value != Theirs.Value)
        return Remark{
            At, "the value " + quoted(Ours.Name) + " of " + What + " is " +
                    both(to_string(Ours.Value), to_string(Theirs.Value))};
  return std::nullopt;
}

/// Members without a name are paired in their order.
static const Member *namesake(const Member &M, const TypeLayout &Own,
                              const TypeLayout &Other) {
  auto IsNamesake = [&](const Member &N) { return N.Name == M.Name; };
  auto Earlier = std::count_if(Own.Members.data(), &M, IsNamesake);
  for (const Member &Candidate : Other.Members)
    if (IsNamesake(Candidate) && Earlier-- == 0)
      return &Candidate;
  return nullptr;
}

static std::string position(const Member &M) {
  if (!M.BitWidth)
    return "offset " + to_string(M.offset());
  return "bits " + to_string(M.BitOffset) + " to " +
         to_string(M.BitOffset + M.BitWidth - 1);
}

std::optional<Remark> LayoutComparison::compareRecords(TypeId OnHost,
                                                       TypeId OnDevice,
                                                       const Place &At) {
  const TypeLayout &H = Host.Types[OnHost], &D = Device.Types[OnDevice];
  const RecordDetails &Details = Host.Records.at(OnHost);
  auto Name = [](const Member &M) {
    return quoted(M.Name.empty() ? M.TypeName : M.Name);
  };
  auto Describe = [&](const Member &M) {
    return Details.IsLambda
               ? "the lambda's capture " + Name(M)
               : (M.IsBase ? "base " : "member ") + Name(M) +
                     (H.Name.empty() ? "" : " of " + quoted(H.Name));
  };
  auto PlaceOf = [&](const RecordDetails &Record, const Member &M) {
    auto Found = Record.Members.find(M.Name);
    if (Found == Record.Members.end())
      Found = Record.Members.find(to_string(M.BitOffset));
    return !Record.At                      ? At
           : Found == Record.Members.end() ? Record.At
                                           : Found->second;
  };

  // What differs in itself is the cause, and what has moved is the effect.
  std::optional<Remark> Cause;
  const Member *Moved = nullptr, *MovedTo = nullptr;
  for (const Member &M : H.Members) {
    const Member *Theirs = namesake(M, H, D);
    if (!Theirs)
      continue;
    if (!Moved && position(M) != position(*Theirs))
      Moved = &M, MovedTo = Theirs;
    if (!Cause && !Moved)
      Cause = compare(M.Type, Theirs->Type, Describe(M), PlaceOf(Details, M));
  }

  bool BytesDiffer = Moved || H.Size != D.Size;
  // The device would read a member of its own from the host's padding.
  bool MustBeSent = !BytesDiffer && Details.At && H.Kind == TypeKind::Struct;
  auto IsSent = [&](const Member &M) {
    return !Details.IsLambda &&
           std::any_of(
               H.Members.begin(), H.Members.end(), [&](const Member &Sent) {
                 return Sent.BitOffset <= M.BitOffset &&
                        M.offset() < Sent.offset() + Host.Types[Sent.Type].Size;
               });
  };
  for (const Member &M : H.Members)
    if (!Cause && BytesDiffer && !namesake(M, H, D))
      Cause = {PlaceOf(Details, M), Describe(M) + " exists on " + Host.Name +
                                        " but not on " + Device.Name};
  for (const Member &M : D.Members)
    if (!Cause && !namesake(M, D, H) &&
        (BytesDiffer || (MustBeSent && !M.IsBase && !IsSent(M))))
      Cause = {PlaceOf(Device.Records.at(OnDevice), M),
               Describe(M) + " exists on " + Device.Name + " but not on " +
                   Host.Name};

  if (!Moved)
    return Cause;
  std::string Effect = " is at " + both(position(*Moved), position(*MovedTo));
  if (!Cause)
    return Remark{PlaceOf(Details, *Moved), Describe(*Moved) + Effect};
  Cause->Message += ", so " + Name(*Moved) + Effect;
  return Cause;
}

} // namespace gpucc::offload
