"""Uploading a table, looking into one, and listing the samples."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from ..answers.table_json import Description, Profile, describe, profile
from ..intake import Reading
from ..jobs import Job
from ..samples import COURSE_PREFIX, Sample, all_samples
from ..store import is_upload_id
from ..trees.spec import Strict
from ..trees.tables import table
from ..web.call import Call
from ..web.upload import receive_upload

router = APIRouter()

FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class Uploaded(Description):
    delete_token: str


class ProfileRequest(Strict):
    reading: Reading = Reading()
    columns: Annotated[tuple[str, ...], Field(max_length=100)]


@router.get("/api/samples", response_model_exclude_none=True)
def list_samples(call: Call) -> list[Sample]:
    """Each sample with its credit, and the spec that it opens with."""
    return all_samples(call.settings.samples_dir)


@router.post("/api/datasets", status_code=201, openapi_extra=FILE_BODY)
async def upload_dataset(
    call: Call,
    name: Annotated[str, Query(max_length=255)] = "table.csv",
) -> Uploaded:
    """Stores a CSV file or a workbook, and says how it was read. A refused file is not kept."""
    async with receive_upload(call, name) as draft:
        found = await call.run(
            lambda job: describe(table(job, draft.id), draft.id, name, call.language)
        )
    return Uploaded(**dict(found), delete_token=draft.token)


@router.post("/api/datasets/{dataset}/description", response_model=Description)
async def describe_dataset(dataset: str, reading: Reading, call: Call) -> Response:
    """The columns, guesses and notices of an upload or a sample, when it is read in this way."""

    def work(job: Job) -> Description:
        read = table(job, dataset, reading)
        name = job.upload(dataset).name if is_upload_id(dataset) else dataset
        return describe(read, dataset, name.removeprefix(COURSE_PREFIX), call.language)

    return await call.answer(reading, work)


@router.post("/api/datasets/{dataset}/profile", response_model=Profile)
async def profile_dataset(dataset: str, body: ProfileRequest, call: Call) -> Response:
    """The distribution and first cells of some columns."""

    def work(job: Job) -> Profile:
        read = table(job, dataset, body.reading)
        job.expect(read.n_rows * len(body.columns))
        return profile(read, body.columns, call.language)

    return await call.answer(body, work)
