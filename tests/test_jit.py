import os
import subprocess
import sys

PROGRAM = """
import sys
import numpy as np
from embedlab.jit import kernel

@kernel(allocates=True)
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


IN_PLACE = """
import sys
import numpy as np
from embedlab.jit import kernel

@kernel(allocates=sys.argv[1] == "runtime")
def double(numbers):
    for place in range(len(numbers)):
        numbers[place] *= 2

numbers = np.arange(3)
double(numbers)
print(numbers[2], sum(double.stats.cache_hits.values()))
"""


def test_code_that_was_compiled_for_the_runtime_is_not_loaded_without_it(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(IN_PLACE)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    outputs = [
        subprocess.check_output([sys.executable, program, mode], env=environment, text=True)
        for mode in ("runtime", "bare", "bare")
    ]
    assert outputs == ["4 0\n", "4 0\n", "4 1\n"]
