"""Schemathesis sends valid and invalid requests to every route in the OpenAPI schema."""

import os
import zlib

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from app.main import create_app

# EXAMPLES=500 makes a longer search.
EXAMPLES = int(os.environ.get("EXAMPLES", 10))
SAMPLES = {
    "penguins": ("bill_length_mm", "island"),
    "iris": ("petal_length", "sepal_width"),
    "diabetes": ("bmi", "sex"),
}
NAMING_THE_UNKNOWN = ("target", "features", "reading", "test_dataset", "without_rows")

schema = schemathesis.openapi.from_dict(create_app().openapi())
schema.config.phases.coverage.enabled = EXAMPLES > 10


def aim_at_a_sample(case):
    """Random ids and column names would be turned away before any work is done."""
    luck = zlib.crc32(ascii(case.body).encode())
    sample, columns = list(SAMPLES.items())[luck % len(SAMPLES)]
    real = {"dataset": sample, "x": columns[0], "y": columns[1], "feature": columns[luck % 2]}
    holders = [case.body, case.path_parameters]
    while holders:
        holder = holders.pop()
        if isinstance(holder, list):
            holders.extend(holder)
        elif isinstance(holder, dict):
            holder.update({key: real[key] for key in real if isinstance(holder.get(key), str)})
            for key in NAMING_THE_UNKNOWN if luck % 5 else ():
                holder.pop(key, None)
            holders.extend(holder.values())


@schema.parametrize()
@settings(
    max_examples=EXAMPLES,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_no_request_gets_a_server_error(case, server_url):
    aim_at_a_sample(case)
    checks = [not_a_server_error, response_schema_conformance]
    case.call_and_validate(base_url=server_url, checks=checks, timeout=60)
