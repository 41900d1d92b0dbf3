"""What the routes share."""

from collections.abc import AsyncIterator, Iterator
from mimetypes import guess_type
from typing import IO, Annotated
from urllib.parse import quote

from fastapi import Depends, Query, Request, UploadFile
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from harmonizer.accounts.access import Right
from harmonizer.web.guard import READING
from harmonizer.web.identity import is_public, service_for
from harmonizer.web.service.drafts import Upload
from harmonizer.web.service.guarded import right_for
from harmonizer.web.service.user_service import UserService
from harmonizer.web.service.workbench import Workbench

CHUNK = 1 << 18


async def _service(request: Request) -> AsyncIterator[UserService]:
    service = service_for(request, request.app.state.installation)
    if request.method not in READING:
        yield service
        return
    with service.access.as_of_now(request.scope.get("user")), request.app.state.installation.intake.busy():
        yield service


TheService = Annotated[UserService, Depends(_service, scope="function")]


async def authorize(request: Request, service: TheService) -> None:
    """Check rights before every route.

    Unless it `needs` less, a change takes the job's editor or an admin.
    """
    job_id = request.path_params.get("job_id")
    default: Right = "read" if request.method in READING else "edit" if job_id else "administer"
    right = right_for(request.scope["endpoint"], default)
    # `RequireLogin` has already checked the login, which is enough to read what is not a job.
    if service.settings.needs_login and not is_public(request.scope) and (job_id or right != "read"):
        await run_in_threadpool(service.access.require, right, job_id)


async def _workbench(
    job_id: str,
    service: TheService,
    archive: Annotated[str | None, Query(description="An archive that was added to the job.")] = None,
) -> Workbench:
    return service.job(job_id, archive)


TheJob = Annotated[Workbench, Depends(_workbench)]
Offset = Annotated[int, Query(ge=0, lt=2**31)]
Limit = Annotated[int, Query(ge=1, le=1000)]


def uploads(files: list[UploadFile] | None) -> list[Upload]:
    """The uploaded files, without the nameless part that a browser sends for an empty file field."""
    return [(file.filename or "", file.file) for file in files or () if file.filename or file.size]


def attachment(content: IO[bytes], name: str, inline: bool = False) -> StreamingResponse:
    def chunks() -> Iterator[bytes]:
        with content:
            while chunk := content.read(CHUNK):
                yield chunk

    size = content.seek(0, 2)
    content.seek(0)
    headers = {
        "Content-Disposition": f'{"inline" if inline else "attachment"}; filename="{quote(name, safe="")}"',
        "Content-Length": str(size),
        "Cache-Control": "no-store",
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    }
    return StreamingResponse(chunks(), media_type=guess_type(name)[0] or "text/plain", headers=headers)
