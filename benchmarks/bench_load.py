"""A class of 100 on one server. The simulated students share its cores."""

import itertools
import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tests.servers import Server

from .client import Client, fresh_server, report_memory
from .tables import continuous, mixed
from .timing import duration, report_amount, report_time

STUDENTS = 100
ROUNDS = 6
ROWS = 1_000
SECONDS = float(os.environ.get("LOAD_SECONDS", "15"))


class Student:
    """Has a table of their own, so that nobody is served from another's cache."""

    def __init__(self, server: Server, number: int) -> None:
        self.client = Client(server, remote=True)
        self.random = random.Random(number)
        self.csv = mixed(ROWS + number).csv()
        self.upload()

    def upload(self) -> None:
        self.spec: dict[str, object] = {"dataset": self.client.upload(self.csv)}
        self.show_tree()

    def change_options(self) -> None:
        self.spec |= {
            "criterion": self.random.choice(["gini", "entropy"]),
            "max_depth": self.random.choice([None, *range(3, 12)]),
            "min_samples_leaf": self.random.randint(1, 20),
        }
        self.show_tree()

    def show_tree(self) -> None:
        nodes = self.client.post("/api/trees", self.spec)["nodes"]
        self.inner = [node["id"] for node in nodes if node["children"]]
        self.client.send("/api/node-pictures", {"tree": self.spec, "nodes": self.inner[:7]})

    def open_node(self) -> None:
        node = self.random.choice(self.inner)
        self.client.send("/api/explanations", {"tree": self.spec, "node": node})

    def study(self, start: float) -> list[float]:
        """How long each action took from when it was due, so that falling behind counts."""
        actions = (self.upload, self.change_options, self.open_node)
        waits, due = [], start + self.random.random()
        while due < start + SECONDS:
            time.sleep(max(0, due - time.perf_counter()))
            self.random.choices(actions, weights=(1, 4, 5))[0]()
            waits.append(time.perf_counter() - due)
            due += self.random.uniform(0.5, 1.5)
        return waits


def hold_class(what: str, students: list[Student], budget: float) -> None:
    """Any refusal or error ends the benchmark."""
    start = time.perf_counter() + 0.2
    with ThreadPoolExecutor(len(students)) as pool:
        waits = np.concatenate(list(pool.map(lambda student: student.study(start), students)))
    note = f"{len(waits)} actions, no error, median {duration(float(np.median(waits)))}"
    report_time(what, float(np.percentile(waits, 95)), budget, note)


def ordinary_class() -> None:
    """The cache is small, so that it fills in the first round."""
    with fresh_server(cache_mb=128) as server:
        students = [Student(server, number) for number in range(STUDENTS)]
        for round_number in range(1, ROUNDS + 1):
            hold_class(f"{STUDENTS} students, round {round_number}, p95", students, 0.2)
            report_memory("  server's memory, with a 128 MB cache", server)


def class_beside_a_huge_job() -> None:
    with fresh_server() as server, ThreadPoolExecutor(1) as pool:
        students = [Student(server, number) for number in range(STUDENTS)]
        analyst, done = Client(server, remote=True), threading.Event()
        huge = analyst.upload(continuous(1_000_000).csv())

        def keep_fitting() -> int:
            for fits in itertools.count():
                if done.is_set():
                    break
                analyst.send("/api/trees", {"dataset": huge, "seed": fits})
            return fits

        fitting = pool.submit(keep_fitting)
        try:
            hold_class("The same, beside 1,000,000-row fits, p95", students, 0.5)
        finally:
            done.set()
        report_amount("  full trees of 1,000,000 x 20 meanwhile", fitting.result(), "")


def main() -> None:
    ordinary_class()
    class_beside_a_huge_job()
