"""Replies and refusals as HTTP responses, and the field types that request bodies share."""

import json
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Response
from pydantic import BaseModel, ConfigDict, Field

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.views.readers import View
from rollwright.views.replies import refusal_reply

_STATUS = {"rules": 400, "role": 403, "storage": 503}
_ONE_LINE = r"^[^\x00-\x1f]*$"
SCENE_ID = r"^s[0-9]{1,9}$"
LAST_ENTRY = 2**31 - 2

Name = Annotated[str, Field(max_length=limits.NAME_LENGTH, pattern=_ONE_LINE)]
RequestId = Annotated[
    str | None,
    Field(max_length=200, pattern=_ONE_LINE, description="The same key repeating it gets the first answer again."),
]
SceneId = Annotated[str | None, Field(pattern=SCENE_ID, description="The scene of a line that names no character.")]


class Reply(BaseModel):
    """The answer to a table line. Keys that do not apply are null or absent."""

    model_config = ConfigDict(extra="allow")

    ok: bool
    text: str
    warnings: list[str]
    reason: str | None = Field(None, description="Of a refusal: rules, role, storage or request.")
    entry: int | None = None
    rolls: list[dict[str, Any]] = []
    characters: dict[str, dict[str, Any]] = {}
    scene: dict[str, Any] | None = None
    asked: list[str] = []


class Rejection(Refusal):
    """A request that is turned away before it reaches a table."""

    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status = status


def to_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def json_response(value: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(to_json(value), status, headers, "application/json")


def respond(reply: View) -> Response:
    return json_response(reply, 200 if reply["ok"] else _STATUS[reply["reason"]])


def refuse(refusal: Refusal) -> Response:
    reply = refusal_reply(refusal)
    if not isinstance(refusal, Rejection):
        return respond(reply)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "5"}}.get(refusal.status)
    return json_response(reply | {"reason": "request"}, refusal.status, headers)


def download(content: str | bytes, filename: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
    return Response(content, headers={"Content-Disposition": disposition}, media_type=media_type)
