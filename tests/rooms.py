"""A presenter's requests and a follower's events, for tests and benchmarks."""


def new_room(client):
    return client.post("/api/rooms").json()


def show(client, room, state):
    headers = {"X-Presenter-Key": room["key"]}
    return client.put(f"/api/rooms/{room['room']}", json={"state": state}, headers=headers)


def events_of(lines):
    """Each event's name and data."""
    name = None
    for line in lines:
        field, _, value = line.partition(": ")
        if field == "event":
            name = value
        elif field == "data":
            yield name, value
