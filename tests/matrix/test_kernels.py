import ast
from pathlib import Path

import embedlab
from embedlab.matrix import counts, descent, weighting
from embedlab.matrix.kernels import products
from embedlab.methods import Dirichlet, Glove
from embedlab.storage.store import Store

PUBLIC = {"numba.njit"}


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_only_the_kernels_touch_the_internals_of_numba():
    """import-linter sees an outside package as a whole, and cannot tell `njit` from the rest."""
    root = Path(embedlab.__file__).parent
    files = {
        path.relative_to(root).as_posix()
        for path in root.rglob("*.py")
        for name in imported_names(path)
        if name.partition(".")[0] in ("numba", "llvmlite") and name not in PUBLIC
    }
    assert {file for file in files if not file.startswith("matrix/kernels/")} == {"jit.py"}


def test_stored_inputs_compile_no_kernel_a_second_time(wiki, tmp_path):
    def stored(value):
        Store(tmp_path).put("key", value)
        return Store(tmp_path).get("key", type(value))

    kernels = [counts._copy_between_gaps, counts._join_groups, weighting._keep_positive]
    kernels += [products.sparse_rows, products.inner_rows, products.combined_rows]
    kernels += [descent._descend_rows]

    def train(load):
        table = load(counts.count(load(wiki), counts.Counting()))
        Glove(dim=4, passes=1).fit(table)
        Dirichlet(dim=4).solve(table, start=load(Dirichlet(dim=4).solve(table)))
        return [len(kernel.signatures) for kernel in kernels]

    assert train(lambda value: value) == train(stored)
