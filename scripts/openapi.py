"""Prints the OpenAPI schema, from which the page's API types are made."""

import json

from app.main import create_app

print(json.dumps(create_app().openapi()))
