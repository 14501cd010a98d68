"""What holds for every request: a cap on its body, and the headers of its response."""

from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rollwright import limits
from rollwright.web.replies import Rejection, refuse

CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", CONTENT_POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
]
_KIB, _MIB = 1024, 1024 * 1024
# Bodies may be larger than what they carry, since JSON spells some letters in three times their bytes.
_UPLOAD = f"A roster or paste holds at most {limits.UPLOAD_BYTES // _MIB} MiB."
_RULES = (4 * limits.RULES_BYTES, f"A rules file holds at most {limits.RULES_BYTES // _KIB} KiB.")
_ANY_BODY = (256 * _KIB, f"A request holds at most 256 KiB, and a line at most {limits.LINE_LENGTH:,} characters.")
_BODY_BY_LAST_WORD = {
    "chat": (3 * limits.UPLOAD_BYTES + _KIB, _UPLOAD),
    "roster": (limits.UPLOAD_BYTES, _UPLOAD),
    "restore": (100 * _MIB, "A table sent here holds at most 100 MiB. Restore a larger one in the terminal."),
    "tables": _RULES,
    "rules": _RULES,
    "preview": _RULES,
}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        caching = (b"cache-control", b"no-store" if scope["path"].startswith("/api/") else b"no-cache")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS, caching]
            await send(message)

        most, too_large = _BODY_BY_LAST_WORD.get(scope["path"].rpartition("/")[2], _ANY_BODY)
        declared = int(Headers(scope=scope).get("content-length", 0))
        app = refuse(Rejection(413, too_large)) if declared > most else RequestBodyLimitMiddleware(self._app, most)
        return await app(scope, receive, send_with_headers)
