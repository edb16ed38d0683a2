// gpucc links this into a program with AddressSanitizer, which would otherwise
// fail at exit for the memory that drivers keep.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char *__lsan_default_suppressions() {
  return "leak:libLLVM\nleak:libclang-cpp\nleak:libOpenCL\nleak:libpocl\n"
         "leak:libintelocl\nleak:libigdrcl\nleak:libvulkan\nleak:libVkLayer\n"
         "leak:amdvlk\nleak:nvidia\n";
}

extern "C" const char *__lsan_default_options() {
  return "print_suppressions=0";
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
