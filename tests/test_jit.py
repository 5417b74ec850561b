import os
import subprocess
import sys

PROGRAM = """
import sys
import numpy as np
from embedlab.jit import kernel

@kernel()
def doubled(numbers):
    result = np.empty(len(numbers))
    for place, number in enumerate(numbers):
        result[place] = 2 * number
    return result

assert doubled(np.arange(3.0)).tolist() == [0, 2, 4]
print(sum(doubled.stats.cache_hits.values()), "numba.np.linalg" in sys.modules)
assert doubled(np.arange(2)).tolist() == [0, 2]  # Another type, which may have to be compiled.
"""


def test_a_second_process_loads_a_kernel_without_the_compiler(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(PROGRAM)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}

    def run():
        return subprocess.check_output([sys.executable, program], env=environment, text=True)

    assert run().split() == ["0", "True"]
    max(tmp_path.rglob("*.nbc")).unlink()  # The code for the second type.
    assert run().split() == ["1", "False"]
