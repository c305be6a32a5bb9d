"""A presenter steps through a tree while a class follows, on loopback."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import numpy as np

from tests.rooms import events_of, new_room, show
from tests.servers import running_server, wait_until

from .timing import report_time

FOLLOWERS = 100
STEPS = 12
SECONDS_BETWEEN_STEPS = 0.6
BUDGET = 0.25
SPEC = {"dataset": "breast_cancer"}


def follow(client, room, nodes):
    """When each step arrived, and when its explanation did, which a page asks for at once."""
    heard, explained = {}, {}
    with client.stream("GET", f"/api/rooms/{room['room']}/events") as answer:
        for name, state in events_of(answer.iter_lines()):
            if name == "state" and (step := int(state.rpartition("=")[2])):
                heard[step] = time.perf_counter()
                question = {"tree": SPEC, "node": nodes[step]}
                client.post("/api/explanations", json=question).raise_for_status()
                explained[step] = time.perf_counter()
    # A step that never came is an error here, not a gap in the figures.
    return [[times[step] for step in range(1, STEPS + 1)] for times in (heard, explained)]


def present(client, room):
    """When each step was sent."""
    state = f"spec.dataset={SPEC['dataset']}&step="
    sent = []
    try:
        wait_until(lambda: show(client, room, f"{state}0").json()["followers"] == FOLLOWERS)
        for step in range(1, STEPS + 1):
            sent.append(time.perf_counter())
            show(client, room, f"{state}{step}").raise_for_status()
            time.sleep(SECONDS_BETWEEN_STEPS)
    finally:
        client.delete(f"/api/rooms/{room['room']}", headers={"X-Presenter-Key": room["key"]})
    return sent


def main():
    with tempfile.TemporaryDirectory() as folder, running_server(folder) as server:
        presenter, *class_ = (
            httpx2.Client(base_url=server.url, timeout=30, trust_env=False)
            for _ in range(FOLLOWERS + 1)
        )
        tree = presenter.post("/api/trees", json=SPEC).json()
        nodes = {node["step"]: node["id"] for node in tree["nodes"] if node.get("step")}
        room = new_room(presenter)
        show(presenter, room, "step=0")
        with ThreadPoolExecutor(FOLLOWERS) as pool:
            arrivals = [pool.submit(follow, client, room, nodes) for client in class_]
            sent = present(presenter, room)
        delays = np.array([each.result() for each in arrivals]) - sent

    heard, explained = delays[:, 0], delays[:, 1]
    note = f"median {np.median(heard) * 1000:.0f} ms over {STEPS} steps"
    report_time(f"A step reaches the last of {FOLLOWERS} followers", heard.max(), BUDGET, note)
    note = f"median {np.median(explained) * 1000:.0f} ms"
    report_time("The last of them has its explanation too", explained.max(), note=note)
