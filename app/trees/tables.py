"""From a data set's id, be it an upload or a sample, to its table."""

from functools import partial
from pathlib import Path

from core.dataset import Task
from core.text import Text

from ..intake import Limits, Matched, Reading, Selection, Table, read_like, read_table
from ..jobs import Job
from ..samples import sample_file
from ..samples.generated import generated_csv
from ..settings import Settings

GUESSED = Reading()
BYTES_PER_CELL = 4
READING = Text("Reading the table…", "正在读取表格…")


def table(job: Job, dataset_id: str, reading: Reading = GUESSED) -> Table:
    def read() -> Table:
        data = _contents(job, dataset_id)
        return read_table(data, reading, _limits(job.settings), partial(job.report, READING))

    return job.cached(("table", dataset_id, reading), read)


def selection(
    job: Job,
    dataset_id: str,
    reading: Reading = GUESSED,
    target: str | None = None,
    features: tuple[str, ...] | None = None,
    task: Task | None = None,
) -> Selection:
    """The same choices give the same `Dataset` object, whose sort the engine keeps."""
    return job.cached(
        ("selection", dataset_id, reading, target, features, task),
        lambda: table(job, dataset_id, reading).select(target, features, task),
    )


def table_like(
    job: Job, dataset_id: str, training: Selection, reading: Reading = GUESSED
) -> Matched:
    """A second file, with the features and codes of `training`."""
    return job.cached(
        ("like", dataset_id, reading, training),
        lambda: read_like(_contents(job, dataset_id), training, reading),
    )


def _contents(job: Job, dataset_id: str) -> bytes:
    if generated := generated_csv(dataset_id):
        return generated
    if path := sample_file(dataset_id, job.settings.samples_dir):
        job.watch(_version, path)
        _begin_reading(job, path.stat().st_size)
        return path.read_bytes()
    upload = job.upload(dataset_id)
    _begin_reading(job, upload.size)
    return upload.read()


def _version(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def _begin_reading(job: Job, size: int) -> None:
    _limits(job.settings).check_bytes(size)
    job.expect(size / BYTES_PER_CELL)
    job.report(READING)


def _limits(settings: Settings) -> Limits:
    return Limits(
        max_bytes=settings.max_upload_bytes, **settings.model_dump(include=set(Limits.model_fields))
    )
