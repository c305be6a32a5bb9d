"""The image holds only the kernels that `warm_up` compiles, and nobody should wait for another."""

import subprocess
import sys

from tests.servers import ROOT

LIST_COLD_KERNELS = """
import sys
from numba.core.registry import CPUDispatcher
from app.main import create_app, warm_up

create_app()
warm_up()
kernels = {
    found
    for name, module in list(sys.modules.items()) if name.startswith("core.")
    for found in vars(module).values()
    if isinstance(found, CPUDispatcher) and found.targetoptions.get("nogil")
}
assert kernels
print(*sorted(f"{each.__module__}.{each.__name__}" for each in kernels if not each.signatures))
"""


def test_warming_up_compiles_every_kernel():
    cold = subprocess.check_output([sys.executable, "-c", LIST_COLD_KERNELS], cwd=ROOT, text=True)
    assert cold.split() == []
