"""The pages. They hold no data, so need no key: their scripts ask the API."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from fastapi.templating import Jinja2Templates

_FOLDER = Path(__file__).parent
templates = Jinja2Templates(_FOLDER / "templates")
router = APIRouter(include_in_schema=False)


@router.get("/")
async def home(request: Request) -> Response:
    return templates.TemplateResponse(request, "app.html", {"script": "home"})


@router.get("/t/{table_id}")
async def table(request: Request) -> Response:
    return templates.TemplateResponse(request, "app.html", {"script": "table"})


@router.get("/editor")
@router.get("/t/{table_id}/editor")
async def editor(request: Request) -> Response:
    return templates.TemplateResponse(request, "app.html", {"script": "editor"})


@router.get("/docs")
def api_docs(request: Request) -> Response:
    return templates.TemplateResponse(request, "docs.html", {"api": request.app.openapi()})


def add_to(app: FastAPI) -> None:
    # Windows takes types from its registry, where .js is often plain text, and browsers then refuse the scripts.
    mimetypes.add_type("text/javascript", ".js")
    app.include_router(router)
    app.mount("/static", StaticFiles(directory=_FOLDER / "static"))
