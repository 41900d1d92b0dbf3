"""Stops a request's body at its limit, as it arrives."""

import re

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from harmonizer.errors import TooLarge
from harmonizer.limits import DOCUMENT_BYTES, Limits
from harmonizer.web.identity import is_public

UPLOADS = re.compile(r"/api/jobs(/[^/]+/(documents|replies|accessions))?|/api/drafts(/\w+/files)?")
"""The routes that spool files to disk. Any other may hold its body in memory."""
PUBLIC_BYTES = 16_384


class BodyLimit:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self.app, self.limits = app, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        declared = Headers(scope=scope).get("content-length", "")
        refusal, received = self._refusal(scope, int(declared) if declared.isdecimal() else 0), 0

        async def counted() -> Message:
            nonlocal refusal, received
            message = await receive()
            received += len(message.get("body", b""))
            if refusal := refusal or self._refusal(scope, received):
                raise refusal
            return message

        async def unless_refused(message: Message) -> None:
            """Drop the app's own error response to a refused body, so that 413 can be sent instead."""
            if not refusal:
                await send(message)

        try:
            if not refusal:
                await self.app(scope, counted, unless_refused)
        except Exception:
            if not refusal:
                raise
        if refusal:
            await JSONResponse({"detail": str(refusal)}, 413)(scope, receive, send)

    def _refusal(self, scope: Scope, size: int) -> TooLarge | None:
        try:
            self.limits.check_upload(size)
        except TooLarge as error:
            return error
        most = PUBLIC_BYTES if is_public(scope) else DOCUMENT_BYTES
        if size > most and not _is_upload(scope):
            return TooLarge(f"This request is larger than {most // 1024:,} kB. Send less at a time.")
        return None


def _is_upload(scope: Scope) -> bool:
    kind = Headers(scope=scope).get("content-type", "")
    return bool(UPLOADS.fullmatch(scope["path"])) and kind.startswith("multipart/form-data")
