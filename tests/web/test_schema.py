"""Requests generated from our own OpenAPI document, sent to our own server on loopback."""

import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from rollwright.referee import Referee
from tests.web.serving import FIGHT, OWNER_KEY, bearer, new_table, serving

EXAMPLES = 8


def test_no_request_breaks_the_api_or_its_document(database_url):
    with Referee(database_url) as referee, serving(referee) as url:
        operations = [found.ok() for found in schemathesis.openapi.from_url(f"{url}/openapi.json").get_all_operations()]
        assert len(operations) > 25
        for number, operation in enumerate(operations):
            gm = new_table(url, "darkmoon", *FIGHT, name=f"Table {number}")
            owners = not operation.path.startswith("/api/tables/{table_id}/") or operation.path.endswith("/gm")
            try_operation(operation, gm, OWNER_KEY if owners else gm.key)


def try_operation(operation, gm, key):
    modes = GenerationMode if operation.body or operation.query else [GenerationMode.POSITIVE]

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(st.data())
    def sent(data):
        case = data.draw(st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes))
        if "table_id" in (case.path_parameters or {}):
            case.path_parameters["table_id"] = gm.table_id
        if operation.path.endswith("/updates"):
            case.query = {**(case.query or {}), "wait": 0}
        checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
        case.call_and_validate(base_url=gm.url, headers=bearer(key), checks=checks)

    sent()
