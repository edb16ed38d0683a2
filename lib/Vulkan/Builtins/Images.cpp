// Images and samplers. Each is a variable with a descriptor, so a call is
// traced to the arguments or constants that it may be given, and branches among
// them.
//
// Vulkan samples 3-D images and arrays only at normalised coordinates. There
// the host makes a normalised sampler, and the shader divides by the image's
// size.

#include "Call.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace gpucc::vulkan {
namespace {

/// The handles that a value may be, and a number that tells which it is.
class Choice {
public:
  Choice(BuiltinCall &C, Value *Handle) : C(C), Number(numberOf(Handle)) {}

  /// \p Emit gets an argument of the kernel, or a sampler's state.
  Value *forEach(function_ref<Value *(Value *)> Emit) {
    if (!IsTraced || Leaves.empty())
      return C.fail("Vulkan needs to know which arguments or constants this "
                    "image or sampler can be");
    return dispatch(C.B, Number, to_vector(seq<uint32_t>(Leaves.size())),
                    [&](size_t I) { return Emit(Leaves[I]); });
  }

private:
  Value *numberOf(Value *V);

  BuiltinCall &C;
  SmallSetVector<Value *, 2> Leaves;
  DenseMap<Value *, Value *> Numbers;
  bool IsTraced = true;
  Value *Number;
};

class ImageCall {
public:
  explicit ImageCall(BuiltinCall &C);
  Value *lower(Value *Image);

private:
  const Variable &imageVariable(Value *Image);
  const Variable &samplerVariable(Value *Sampler, bool Normalizes);
  Value *size(const Variable &Image);
  Value *coordinates(Value *Given);
  Value *sample(const Variable &Image, Value *Sampler);
  Value *query(Value *Image);
  Value *saturated(Value *Image, Value *Colour);

  BuiltinCall &C;
  IRBuilder<> &B;
  Kernel &K;
  ImageShape Shape;
  bool IsReadWrite;
  unsigned Dimensions;
  /// With an array's index.
  unsigned Lanes;
  Type *Pixel;
};

} // namespace

Value *Choice::numberOf(Value *V) {
  IRBuilder<> B(V->getContext());
  if (Value *Known = Numbers.lookup(V))
    return Known;
  if (isa<ConstantInt>(V) ||
      (isa<Argument>(V) && V->getType()->isTargetExtTy())) {
    Leaves.insert(V);
    return Numbers[V] = B.getInt32(Leaves.size() - 1);
  }
  if (auto *Phi = dyn_cast<PHINode>(V)) {
    auto *New = PHINode::Create(B.getInt32Ty(), Phi->getNumIncomingValues(), "",
                                Phi->getIterator());
    Numbers[V] = New;
    for (auto [Block, Incoming] : zip(Phi->blocks(), Phi->incoming_values()))
      New->addIncoming(numberOf(Incoming), Block);
    return New;
  }
  if (auto *Select = dyn_cast<SelectInst>(V)) {
    Value *True = numberOf(Select->getTrueValue()),
          *False = numberOf(Select->getFalseValue());
    B.SetInsertPoint(Select);
    return Numbers[V] = B.CreateSelect(Select->getCondition(), True, False);
  }
  if (auto *Call = dyn_cast<CallInst>(V);
      Call &&
      Call->getCalledOperand()->getName() == "__translate_sampler_initializer")
    return numberOf(Call->getArgOperand(0));
  IsTraced &= isa<UndefValue>(V);
  return B.getInt32(0);
}

/// The parameters of the type are the operands of OpTypeImage.
static ImageShape shapeOf(const TargetExtType &T) {
  return {spv::Dim(T.getIntParameter(0)), T.getIntParameter(2) != 0,
          spv::AccessQualifier(T.getIntParameter(6)) !=
              spv::AccessQualifier::ReadOnly};
}

static bool needsNormalized(const ImageShape &Shape) {
  return !Shape.IsStorage && (Shape.IsArrayed || Shape.Dim == spv::Dim::Dim3D);
}

static const TargetExtType *asImage(const Value &V) {
  const auto *T = dyn_cast<TargetExtType>(V.getType());
  return T && T->getName() == "spirv.Image" ? T : nullptr;
}

ImageCall::ImageCall(BuiltinCall &C)
    : C(C), B(C.B), K(C.kernel()), Shape(shapeOf(*asImage(*C[0]))) {
  IsReadWrite = spv::AccessQualifier(asImage(*C[0])->getIntParameter(6)) ==
                spv::AccessQualifier::ReadWrite;
  Dimensions = Shape.Dim == spv::Dim::Dim3D   ? 3
               : Shape.Dim == spv::Dim::Dim2D ? 2
                                              : 1;
  Lanes = Dimensions + Shape.IsArrayed;
  Shape.Channels = C.Name.ends_with("imageui")  ? Texel::Unsigned
                   : C.Name.ends_with("imagei") ? Texel::Signed
                                                : Texel::Float;
  Pixel = FixedVectorType::get(
      Shape.Channels == Texel::Float ? B.getFloatTy() : B.getInt32Ty(), 4);
}

const Variable &ImageCall::imageVariable(Value *Image) {
  auto Key = [&](Texel Channels) {
    return std::tuple(Image, nullptr, uint32_t(Channels));
  };
  if (C.Name.starts_with("get_"))
    for (Texel Channels : {Texel::Signed, Texel::Unsigned})
      if (C.S.Shared.count(Key(Channels)))
        return *C.S.Shared[Key(Channels)];
  Variable *&V = C.S.Shared[Key(Shape.Channels)];
  if (!V) {
    Parameter &P = K.Interface->Arguments[K.positionOf(Image)];
    P.Bound->IsSizeOnly = C.Name.starts_with("get_");
    V = &C.S.addVariable(StorageClass::UniformConstant, P.Name);
    V->Slot = P.Bound->Slot;
    V->Image = Shape;
    if (IsReadWrite)
      V->Decorations = {spv::Decoration::Aliased, spv::Decoration::Coherent};
    else if (Shape.IsStorage)
      V->Decorations = {spv::Decoration::NonReadable};
  }
  return *V;
}

const Variable &ImageCall::samplerVariable(Value *Sampler, bool Normalizes) {
  uint32_t State = (Normalizes ? SamplerNormalized : 0U) |
                   (Shape.Channels != Texel::Float ? SamplerForIntegers : 0U);
  auto *Literal = dyn_cast<ConstantInt>(Sampler);
  if (!Literal) {
    Parameter &P = K.Interface->Arguments[K.positionOf(Sampler)];
    P.Bound->SamplerBits |= State;
    Variable *&V = C.S.Shared[{Sampler, nullptr, 0}];
    if (!V)
      (V = &C.S.addVariable(StorageClass::UniformConstant, P.Name))->Slot =
          P.Bound->Slot;
    return *V;
  }

  State |= Literal->getZExtValue() & (SamplerForIntegers - 1);
  if ((State & SamplerAddressing) != SamplerClamp)
    State &= ~SamplerForIntegers;
  // OpenCL leaves this undefined, and Vulkan forbids it.
  if (!(State & SamplerNormalized) &&
      (State & SamplerAddressing) >= SamplerRepeat)
    C.fail("a sampler that repeats needs CLK_NORMALIZED_COORDS_TRUE");
  Variable *&V = C.S.Shared[{nullptr, nullptr, State}];
  if (!V)
    (V = &C.S.addVariable(StorageClass::UniformConstant, "sampler"))->Slot =
        C.S.freeSlot();
  std::vector<ConstantSampler> &Listed = K.Interface->Samplers;
  if (none_of(Listed, [&](auto &Other) { return Other.State == State; }))
    Listed.push_back({*V->Slot, State});
  return *V;
}

static Type *withLanes(Type *Lane, unsigned Count) {
  return Count == 1 ? Lane : FixedVectorType::get(Lane, Count);
}

Value *ImageCall::size(const Variable &Image) {
  Type *T = withLanes(B.getInt32Ty(), Lanes);
  if (Shape.IsStorage || Shape.Dim == spv::Dim::Buffer)
    return C.S.call(B, {Op::OpImageQuerySize, {}, &Image}, Effects::None, T,
                    {});
  return C.S.call(B, {Op::OpImageQuerySizeLod, {}, &Image}, Effects::None, T,
                  B.getInt32(0));
}

/// OpenCL pads three coordinates to four.
Value *ImageCall::coordinates(Value *Given) {
  return fromLanes(B, withLanes(Given->getType()->getScalarType(), Lanes),
                   [&](unsigned I) { return laneOf(B, Given, I); });
}

/// For what a host that reads only clspv's reflection would never set.
static Value *readOwnConstant(BuiltinCall &C, ConstantKind Kind,
                              Value *Argument) {
  if (C.S.Opts.ClspvReflection)
    C.fail("this call needs the " + Twine(nameOf(Kind)) +
           " constant, which --clspv-reflection cannot describe");
  return C.S.readConstant(C.B, C.kernel(), Kind,
                          C.kernel().positionOf(Argument));
}

Value *ImageCall::sample(const Variable &Image, Value *Sampler) {
  // An argument is one Vulkan sampler for all of its kernel's images.
  bool Normalizes = isa<ConstantInt>(Sampler)
                        ? needsNormalized(Shape)
                        : any_of(K.IR->args(), [](const Argument &A) {
                            return asImage(A) && !A.use_empty() &&
                                   needsNormalized(shapeOf(*asImage(A)));
                          });
  Normalizes |=
      isa<Argument>(Sampler) &&
      K.Interface->Arguments[K.positionOf(Sampler)].Bound->SamplerBits &
          SamplerNormalized;
  Value *State = Normalizes && isa<Argument>(Sampler)
                     ? readOwnConstant(C, ConstantKind::SamplerState, Sampler)
                     : Sampler;
  auto Has = [&](uint32_t Bit) {
    return B.CreateIsNotNull(B.CreateAnd(State, Bit));
  };
  Type *Float = B.getFloatTy();
  Constant *Half = ConstantFP::get(Float, 0.5);

  Value *At = fromLanes(B, withLanes(Float, Lanes), [&](unsigned I) {
    Value *X = laneOf(B, C[2], I);
    bool IsInteger = X->getType()->isIntegerTy();
    X = IsInteger ? B.CreateSIToFP(X, Float) : X;
    if (I >= Dimensions)
      return X;
    if (!Normalizes)
      return IsInteger ? B.CreateFAdd(X, Half) : X;
    // The middle of a pixel is safe from the rounding of the division.
    Value *Middle =
        B.CreateFAdd(B.CreateUnaryIntrinsic(Intrinsic::floor, X), Half);
    Value *Place = B.CreateSelect(Has(SamplerLinear), X, Middle);
    Value *Length = B.CreateUIToFP(laneOf(B, size(Image), I), Float);
    return B.CreateSelect(Has(SamplerNormalized), X,
                          B.CreateFDiv(Place, Length));
  });
  return C.S.call(B,
                  {Op::OpImageSampleExplicitLod,
                   {},
                   &Image,
                   &samplerVariable(Sampler, Normalizes)},
                  Effects::None, Pixel, {At, ConstantFP::getZero(Float)});
}

Value *ImageCall::query(Value *Image) {
  StringRef What = C.Name.split("get_image_").second;
  if (What.starts_with("channel"))
    return readOwnConstant(C,
                           What == "channel_order" ? ConstantKind::ChannelOrder
                                                   : ConstantKind::ChannelType,
                           Image);
  Value *Size = size(imageVariable(Image));
  if (What == "dim")
    return fromLanes(B, C.Result, [&](unsigned I) {
      return I < Dimensions ? laneOf(B, Size, I) : B.getInt32(0);
    });
  return B.CreateZExt(laneOf(B, Size,
                             What == "width"    ? 0
                             : What == "height" ? 1
                             : What == "depth"  ? 2
                                                : Dimensions),
                      C.Result);
}

/// OpenCL clamps an integer to its channel's range, and Vulkan leaves the
/// result undefined. Only the host knows the channel.
Value *ImageCall::saturated(Value *Image, Value *Colour) {
  // CL_SIGNED_INT8 and CL_UNSIGNED_INT8. That of 16 bits follows each.
  constexpr uint32_t SignedBytes = 0x10d7, UnsignedBytes = 0x10da;
  bool IsSigned = Shape.Channels == Texel::Signed;
  Value *Channel =
      C.S.readConstant(B, K, ConstantKind::ChannelType, K.positionOf(Image));
  Value *Largest = B.getInt32(maxUIntN(32 - IsSigned));
  for (uint32_t Bytes : {1, 2})
    Largest = B.CreateSelect(
        B.CreateICmpEQ(
            Channel,
            B.getInt32((IsSigned ? SignedBytes : UnsignedBytes) + Bytes - 1)),
        B.getInt32(maxUIntN(8 * Bytes - IsSigned)), Largest);
  Largest = B.CreateVectorSplat(lanesOf(Pixel), Largest);
  if (!IsSigned)
    return B.CreateBinaryIntrinsic(Intrinsic::umin, Colour, Largest);
  Colour = B.CreateBinaryIntrinsic(Intrinsic::smin, Colour, Largest);
  return B.CreateBinaryIntrinsic(Intrinsic::smax, Colour, B.CreateNot(Largest));
}

Value *ImageCall::lower(Value *Image) {
  if (C.Name.starts_with("get_"))
    return query(Image);
  const Variable &V = imageVariable(Image);
  if (C.Name.starts_with("write_"))
    return C.S.call(B, {Op::OpImageWrite, {}, &V}, Effects::Writes, C.Result,
                    {coordinates(C[1]), Pixel->isFPOrFPVectorTy()
                                            ? B.CreateFPExt(C[2], Pixel)
                                            : saturated(Image, C[2])});
  Value *Read = C.size() == 3 ? Choice(C, C[1]).forEach([&](Value *Sampler) {
    return sample(V, Sampler);
  })
                : Shape.IsStorage
                    ? C.S.call(B, {Op::OpImageRead, {}, &V}, Effects::Reads,
                               Pixel, coordinates(C[1]))
                    : C.S.call(B, {Op::OpImageFetch, {}, &V}, Effects::None,
                               Pixel, coordinates(C[1]));
  return Pixel->isFPOrFPVectorTy() ? B.CreateFPCast(Read, C.Result) : Read;
}

Value *lowerImage(BuiltinCall &C) {
  // By now the calls that use a constant sampler have taken its state.
  if (C.Result->isTargetExtTy())
    return PoisonValue::get(C.Result);
  const TargetExtType *T = asImage(*C[0]);
  // Neither depth, nor several samples, nor mipmaps.
  if (!T || T->getIntParameter(1) || T->getIntParameter(3) || C.size() > 3 ||
      C.Name.contains("_num_"))
    return nullptr;
  ImageCall Call(C);
  return Choice(C, C[0]).forEach(
      [&](Value *Image) { return Call.lower(Image); });
}

} // namespace gpucc::vulkan
