// What a host has to give clBuildProgram, because SPIR-V cannot say it.

#ifndef GPUCC_INTERFACE_BUILDOPTIONS_H
#define GPUCC_INTERFACE_BUILDOPTIONS_H

#include <set>
#include <string>

namespace gpucc {

using BuildOptions = std::set<std::string>;

namespace option {
/// Intel's runtime otherwise links only the built-ins of OpenCL C 1.2.
inline constexpr char OpenCLC2[] = "-cl-std=CL2.0",
                      OpenCLC3[] = "-cl-std=CL3.0";
inline constexpr char RoundCorrectly[] =
    "-cl-fp32-correctly-rounded-divide-sqrt";
/// The code is wrong in a last work-group that is smaller than the others.
inline constexpr char WholeGroups[] = "-cl-uniform-work-group-size";
/// Unlike the others, it permits and does not demand.
inline constexpr char FlushDenormals[] = "-cl-denorms-are-zero";
} // namespace option

/// For one module made of two: what either demands, and what both permit.
BuildOptions combine(const BuildOptions &A, const BuildOptions &B);

/// With spaces between them.
std::string toText(const BuildOptions &Options);

} // namespace gpucc

#endif
