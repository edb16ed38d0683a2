"""The compilers of GPU drivers, which run without a GPU, and the suites that use them."""
