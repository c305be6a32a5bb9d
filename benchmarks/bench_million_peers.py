"""A million rows against the fastest other exact tool."""

from .bench_peers import standard


def main() -> None:
    standard(1_000_000)
