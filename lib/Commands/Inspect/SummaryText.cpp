#include "Summary.h"
#include "gpucc/Interface/Reports.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gpucc {

using Row = std::vector<std::string>;

/// A list is joined with commas, and a missing value is empty.
static std::string cell(const json::Value *Value) {
  if (!Value || Value->getAsNull())
    return "";
  if (const json::Array *List = Value->getAsArray())
    return join(
        map_range(*List, [](const json::Value &Item) { return cell(&Item); }),
        ", ");
  if (const json::Object *Why = Value->getAsObject())
    return cell(Why->get("description")) +
           (Why->get("word") ? " at word " + cell(Why->get("word")) : "");
  return Value->getAsString() ? Value->getAsString()->str()
                              : formatv("{0}", *Value).str();
}

static std::string prefixed(StringRef Prefix, const json::Value *Value) {
  std::string Text = cell(Value);
  return Text.empty() ? "" : Prefix.str() + Text;
}

static std::string table(const json::Object &Parent, StringRef Key,
                         StringRef Title,
                         function_ref<Row(const json::Object &)> RowOf) {
  std::vector<Row> Rows;
  for (const json::Value &Item : *Parent.getArray(Key))
    Rows.push_back(RowOf(*Item.getAsObject()));
  return Rows.empty() ? ""
                      : (Title.empty() ? "" : "\n" + Title.str() + "\n") +
                            toColumns(Rows);
}

static Row capabilityRow(const json::Object &C) {
  std::string Why = cell(C.get("because")),
              Implied = prefixed("implied by ", C.get("impliedBy"));
  std::string Status = *C.getBoolean("necessary") ? "necessary"
                       : !Implied.empty()         ? Implied
                       : Why.empty()              ? "unused"
                                                  : "used";
  return {cell(C.get("name")), Status, Why};
}

std::string summaryText(const json::Object &Summary) {
  using json::Object;
  std::string Text = "SPIR-V " + cell(Summary.get("spirvVersion")) + ", " +
                     cell(Summary.get("addressingModel")) + " addressing, " +
                     cell(Summary.get("memoryModel")) + " memory model\n";
  for (const json::Value &Value : *Summary.getArray("kernels")) {
    const Object &Kernel = *Value.getAsObject();
    Text += "\nkernel " + printable(cell(Kernel.get("name"))) + " (" +
            cell(Kernel.get("model")) +
            prefixed("; work-group size ", Kernel.get("workGroupSize")) + ")\n";
    Text += table(Kernel, "arguments", "", [](const Object &A) -> Row {
      return {cell(A.get("name")), cell(A.get("type")),
              cell(A.get("sourceType")) + prefixed("set ", A.get("set")) +
                  prefixed(", binding ", A.get("binding")),
              cell(A.get("resource")) + prefixed(", offset ", A.get("offset"))};
    });
  }
  Text += table(Summary, "specializationConstants", "specialisation constants",
                [](const Object &C) -> Row {
                  return {prefixed("id ", C.get("id")), cell(C.get("name")),
                          cell(C.get("type")), "= " + cell(C.get("default"))};
                });
  for (StringRef Key : {"imports", "exports"})
    Text += table(Summary, Key, Key, [](const Object &S) -> Row {
      return {cell(S.get("kind")), cell(S.get("name"))};
    });

  const Object &Needs = *Summary.getObject("requirements");
  Text += table(Needs, "capabilities", "capabilities", capabilityRow);
  Text += table(Needs, "extensions", "extensions", [](const Object &E) -> Row {
    std::string Why = cell(E.get("because"));
    return {cell(E.get("name")), Why.empty() ? "unused" : Why};
  });
  Text += table(Needs, "vulkan", "Vulkan device", [](const Object &N) -> Row {
    return {cell(N.get("name")),
            cell(N.get("kind")) + prefixed(" before ", N.get("coreFrom")),
            cell(N.get("because"))};
  });
  Text += "\nversions\n" + toColumns({{"from " + cell(Needs.get("minVersion")),
                                       cell(Needs.get("minVersionBecause"))},
                                      {"up to " + cell(Needs.get("maxVersion")),
                                       cell(Needs.get("maxVersionBecause"))}});
  return Text +
         table(Summary, "environments", "environments",
               [](const Object &E) -> Row {
                 return {
                     cell(E.get("name")),
                     *E.getBoolean("accepts") ? "accepts" : "refuses",
                     prefixed("with the optional ", E.get("optionalFeatures")) +
                         prefixed("needs ", E.get("lacks"))};
               });
}

} // namespace gpucc
