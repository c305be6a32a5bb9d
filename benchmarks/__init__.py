"""Timings beside peers. `python -m benchmarks [NAME ...]` runs each `bench_NAME.py`."""
