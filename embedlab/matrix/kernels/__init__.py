"""Vector instructions for kernels, built on the internals of numba and llvmlite.

Those change between releases, so test this folder and `embedlab/jit.py` before raising the bound on
numba in `requirements.txt`. The rest of the package uses only numba's public `njit`.
"""
