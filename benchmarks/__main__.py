import argparse
import pkgutil
import platform
import subprocess
import sys

from core.threads import CORES

from . import __path__ as here

names = [m.name.removeprefix("bench_") for m in pkgutil.iter_modules(here) if "bench_" in m.name]
parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("names", nargs="*", help=f"any of {', '.join(names)}; all by default")
chosen = parser.parse_args().names or names
if unknown := set(chosen) - set(names):
    parser.error(f"no benchmark is named {', '.join(unknown)}")

print(f"{platform.platform()}, {CORES} cores, Python {platform.python_version()}")
failed = []
for name in chosen:
    print(f"\n== {name}", flush=True)
    # A process each, so that none inherits another's memory or threads.
    code = f"from benchmarks.bench_{name} import main; main()"
    if subprocess.run([sys.executable, "-c", code], check=False).returncode:
        failed.append(name)
sys.exit(f"These did not finish: {', '.join(failed)}" if failed else 0)
