"""All that touches the internals of Numba and llvmlite: kernels, their cache, structs, views and bit sets."""
