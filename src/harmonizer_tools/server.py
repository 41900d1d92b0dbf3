"""The MCP server."""

import functools
import threading
from collections.abc import Callable
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import Tool, ToolAnnotations

from harmonizer.errors import HarmonizerError
from harmonizer.orchestrator.agenda import clipped
from harmonizer.version import VERSION
from harmonizer_tools.binding import Binding
from harmonizer_tools.deciding import DecisionTools
from harmonizer_tools.documents import DocumentTools
from harmonizer_tools.execution import CodeTools
from harmonizer_tools.package import PackageTools
from harmonizer_tools.reference import ReferenceTools
from harmonizer_tools.results import LONGEST_REASON
from harmonizer_tools.sheet import SheetTools


class _Server(MCPServer[Any]):
    async def list_tools(self) -> list[Tool]:
        """A model pays for these schemas with every request."""
        tools = await super().list_tools()
        return [tool.model_copy(update={"input_schema": _lean(tool.input_schema)}) for tool in tools]


def build_server(binding: Binding) -> MCPServer[Any]:
    server = _Server("harmonizer-tools", version=VERSION, log_level="WARNING")
    sheet, reference, decide = SheetTools(binding), ReferenceTools(binding), DecisionTools(binding)
    reading: list[Callable[..., Any]] = [
        *(sheet.describe_job, sheet.list_placeholders, sheet.profile_column, sheet.list_steps),
        *(reference.list_interfaces, reference.get_slots, reference.search_slots, reference.validate_value),
        *(reference.search_terms, reference.check_term, reference.describe_steps),
        *(decide.preview_step, CodeTools(binding).execute_code),
    ]
    if binding.bound and binding.target.prepass.subjects:
        package = PackageTools(binding)
        reading += [package.describe_package, package.read_exemplar]
    if binding.bound and binding.target.prepass.has_samples:
        documents = DocumentTools(binding)
        reading += [documents.search_documents, documents.read_documents, sheet.list_sites]
    writing: list[Callable[..., Any]] = [
        *(decide.record_decisions, decide.record_mapping, decide.record_step),
        *(decide.leave_placeholder, decide.set_interface),
    ]
    one_at_a_time = threading.Lock()
    for tool in (*reading, *writing):
        server.add_tool(
            _served(tool, one_at_a_time),
            description=" ".join((tool.__doc__ or "").split()),
            annotations=ToolAnnotations(read_only_hint=tool in reading, open_world_hint=False),
        )
    return server


def _served(tool: Callable[..., Any], lock: threading.Lock) -> Callable[..., Any]:
    @functools.wraps(tool)
    def call(**arguments: Any) -> Any:
        try:
            with lock:
                return tool(**arguments)
        except HarmonizerError as error:
            # The message of any other exception is hidden from the model.
            raise ToolError(clipped(str(error), LONGEST_REASON)) from error

    return call


def _lean(schema: Any) -> Any:
    """Without the titles and null defaults that say nothing."""
    if isinstance(schema, list):
        return [_lean(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: _lean(value)
        for key, value in schema.items()
        if not (key == "title" and isinstance(value, str)) and not (key == "default" and value is None)
    }
