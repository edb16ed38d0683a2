"""Random OpenCL and HIP programs, compared with a model that runs them on the host."""
