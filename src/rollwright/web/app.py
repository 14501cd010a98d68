"""The application, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from rollwright.errors import Refusal
from rollwright.web import pages
from rollwright.web.guards import Guards
from rollwright.web.replies import Rejection, Reply, refuse
from rollwright.web.routes import arrivals, feed, files, people, play, rules, tables
from rollwright.web.site import Site

_ABOUT = "Keys go in the header Authorization: Bearer KEY. Every refusal is a reply whose ok is false."


def create_app(site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        site.hub.start()
        yield

    app = FastAPI(
        title="Rollwright",
        description=_ABOUT,
        version=version("rollwright"),
        lifespan=lifespan,
        # The stock documentation pages load scripts from elsewhere, which the content policy forbids.
        docs_url=None,
        redoc_url=None,
        responses={
            "4XX": {"model": Reply, "description": "Refused; nothing was changed."},
            503: {"model": Reply, "description": "The database failed; nothing was changed."},
        },
    )
    app.state.site = site
    for topic in (play, feed, tables, arrivals, people, rules, files):
        app.include_router(topic.router, prefix="/api")
    pages.add_to(app)
    app.add_middleware(Guards)

    @app.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> Response:
        return refuse(refusal)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        faults = [f"{'.'.join(map(str, fault['loc']))[:80]}: {fault['msg']}." for fault in error.errors()[:5]]
        return refuse(Rejection(422, " ".join(faults)))

    @app.exception_handler(HTTPException)
    async def unroutable(_: Request, error: HTTPException) -> Response:
        response = refuse(Rejection(error.status_code, f"{error.detail}."))
        response.headers.update(error.headers or {})
        return response

    return app
