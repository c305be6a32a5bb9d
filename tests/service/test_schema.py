"""Schemathesis sends valid and invalid requests to every route in the OpenAPI schema."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from app.main import create_app

# EXAMPLES=500 makes a longer search.
EXAMPLES = int(os.environ.get("EXAMPLES", 10))
SAMPLES = ("iris", "penguins", "diabetes")

schema = schemathesis.openapi.from_dict(create_app().openapi())
schema.config.phases.coverage.enabled = EXAMPLES > 10


def aim_at_a_sample(case):
    """A random id would be turned away before any of the request's options were looked at."""
    holders = [case.body, case.path_parameters]
    while holders:
        holder = holders.pop()
        if isinstance(holder, dict):
            if isinstance(holder.get("dataset"), str):
                holder["dataset"] = SAMPLES[len(holder["dataset"]) % len(SAMPLES)]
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
