// Images and samplers on the command line.
//
// An image is a list of settings in any order, and then perhaps its pixels:
// "image:4x4", "image:2x1:r:uint8:7,9", "image:unorm8:@photo.npy",
// "@photo.npy".

#include "gpucc/Launcher/Arguments.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gpucc {
namespace {

struct ChannelFormat {
  StringLiteral Name;
  cl_channel_type Type;
  char NumPyKind;
  uint64_t Size;
};

/// For a file that names no format, the first that matches is taken.
constexpr ChannelFormat Formats[] = {{"float", CL_FLOAT, 'f', 4},
                                     {"half", CL_HALF_FLOAT, 'f', 2},
                                     {"uint8", CL_UNSIGNED_INT8, 'u', 1},
                                     {"uint16", CL_UNSIGNED_INT16, 'u', 2},
                                     {"uint32", CL_UNSIGNED_INT32, 'u', 4},
                                     {"int8", CL_SIGNED_INT8, 'i', 1},
                                     {"int16", CL_SIGNED_INT16, 'i', 2},
                                     {"int32", CL_SIGNED_INT32, 'i', 4},
                                     {"unorm8", CL_UNORM_INT8, 'u', 1},
                                     {"unorm16", CL_UNORM_INT16, 'u', 2},
                                     {"snorm8", CL_SNORM_INT8, 'i', 1},
                                     {"snorm16", CL_SNORM_INT16, 'i', 2}};

struct ImageKind {
  StringLiteral Name;
  cl_mem_object_type Type;
  size_t Dimensions;
};

constexpr ImageKind Kinds[] = {
    {"image1d_t", CL_MEM_OBJECT_IMAGE1D, 1},
    {"image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER, 1},
    {"image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY, 2},
    {"image2d_t", CL_MEM_OBJECT_IMAGE2D, 2},
    {"image2d_array_t", CL_MEM_OBJECT_IMAGE2D_ARRAY, 3},
    {"image3d_t", CL_MEM_OBJECT_IMAGE3D, 3}};

struct ImageSettings {
  /// The width first.
  std::vector<uint64_t> Extent;
  uint64_t Channels = 4;
  const ChannelFormat *Format = nullptr;
};

} // namespace

static bool parseSetting(StringRef Word, size_t Dimensions,
                         ImageSettings &Image) {
  if (Word == "r" || Word == "rg" || Word == "rgba") {
    Image.Channels = Word.size();
    return true;
  }
  if (const auto *Format =
          find_if(Formats, [&](auto &F) { return F.Name == Word; });
      Format != std::end(Formats)) {
    Image.Format = Format;
    return true;
  }
  std::vector<uint64_t> Extent;
  for (StringRef Length : split(Word, 'x'))
    if (Length.getAsInteger(10, Extent.emplace_back()))
      return false;
  if (!Image.Extent.empty() || Extent.size() != Dimensions)
    return false;
  Image.Extent = Extent;
  return true;
}

static Error loadPixels(StringRef Path, size_t Dimensions, ImageSettings &Image,
                        BoundArgument &Bound) {
  NumPyArray &File = Bound.Form;
  if (Error E = readNumPy(Path).moveInto(File))
    return E;
  const auto *Format = find_if(Formats, [&](const ChannelFormat &F) {
    return F.NumPyKind == File.Kind && F.Size == File.ItemSize &&
           (!Image.Format || Image.Format == &F);
  });
  if (Format == std::end(Formats))
    return createStringError("'" + Path + "' holds " + File.typeName() +
                             ", which this image cannot");
  Image.Format = Format;
  Image.Channels = File.Shape.size() == Dimensions + 1
                       ? File.Shape.back()
                       : File.Shape.size() == Dimensions;
  if (!is_contained({1U, 2U, 4U}, Image.Channels))
    return createStringError(
        "'" + Path + "' needs " + Twine(Dimensions) +
        " dimensions, and perhaps one more of 1, 2 or 4 channels");
  Image.Extent.assign(File.Shape.rend() - static_cast<ptrdiff_t>(Dimensions),
                      File.Shape.rend());
  Bound.ForDevice.Bytes = std::move(File.Bytes);
  return Error::success();
}

Error bindImage(const TypeLayout &Type, StringRef Text, BoundArgument &Bound) {
  const auto *Kind = find_if(
      Kinds, [&](auto &K) { return StringRef(Type.Name).ends_with(K.Name); });
  if (Kind == std::end(Kinds))
    return createStringError("gpucc run cannot make this kind of image");
  ImageSettings Image;
  if (Text.consume_front("image:") || Text.consume_front("zeros:"))
    while (parseSetting(Text.split(':').first, Kind->Dimensions, Image))
      Text = Text.split(':').second;
  bool FromFile = Text.consume_front("@");
  if (FromFile)
    if (Error E = loadPixels(Text, Kind->Dimensions, Image, Bound))
      return E;
  if (Image.Extent.empty())
    return createStringError(
        "an image needs a file or a size, as in @photo.npy or image:" +
        StringRef("64x64x64").take_front(3 * Kind->Dimensions - 1));

  const ChannelFormat &Format = Image.Format ? *Image.Format : Formats[0];
  uint64_t Size = Format.Size * Image.Channels;
  for (uint64_t Length : Image.Extent)
    Size = SaturatingMultiply(Size, Length);
  if (!Size || Size > MaxArgumentBytes)
    return createStringError("the image is empty, or too large");
  Bound.OwnType = scalarType(Format.NumPyKind == 'f'   ? TypeKind::Float
                             : Format.NumPyKind == 'i' ? TypeKind::Signed
                                                       : TypeKind::Unsigned,
                             Format.Size);
  opencl::Argument &A = Bound.ForDevice;
  if (!FromFile) {
    Bound.Form = {Format.NumPyKind,
                  Format.Size,
                  {Image.Extent.rbegin(), Image.Extent.rend()}};
    if (Image.Channels > 1)
      Bound.Form.Shape.push_back(Image.Channels);
    if (Text.empty())
      A.Bytes.resize(Size);
    else if (Error E = parseValues(*Bound.OwnType, 0, Text).moveInto(A.Bytes))
      return E;
  }
  if (A.Bytes.size() != Size)
    return createStringError("the image needs " + Twine(Size / Format.Size) +
                             " values, and has " +
                             Twine(A.Bytes.size() / Format.Size));
  A.Kind = opencl::Argument::Image;
  A.ReadBack = !Type.ReadOnly;
  A.ImageType = Kind->Type;
  A.ImageFormat = {cl_channel_order(Image.Channels == 1   ? CL_R
                                    : Image.Channels == 2 ? CL_RG
                                                          : CL_RGBA),
                   Format.Type};
  copy(Image.Extent, A.Extent.begin());
  return Error::success();
}

Error bindSampler(StringRef Text, opencl::Argument &Sampler) {
  static constexpr std::pair<StringLiteral, cl_addressing_mode> Modes[] = {
      {"none", CL_ADDRESS_NONE},
      {"edge", CL_ADDRESS_CLAMP_TO_EDGE},
      {"clamp", CL_ADDRESS_CLAMP},
      {"repeat", CL_ADDRESS_REPEAT},
      {"mirror", CL_ADDRESS_MIRRORED_REPEAT}};
  Sampler.Kind = opencl::Argument::Sampler;
  SmallVector<StringRef> Words;
  SplitString(Text, Words, ":,");
  for (StringRef Word : Words) {
    const auto *Mode = find_if(Modes, [&](auto &M) { return M.first == Word; });
    if (Mode != std::end(Modes))
      Sampler.Addressing = Mode->second;
    else if (Word == "linear" || Word == "nearest")
      Sampler.Filter = Word == "linear" ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
    else if (Word == "normalized")
      Sampler.NormalizedCoordinates = true;
    else if (Word != "sampler")
      return createStringError(
          "'" + Word +
          "' is not a setting of a sampler; they are nearest or "
          "linear, normalized, and none, edge, clamp, repeat or mirror");
  }
  return Error::success();
}

} // namespace gpucc
