"""Random kernels, compared with the runtime's own build of their source."""
