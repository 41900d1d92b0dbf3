"""The MCP tools, as a test calls them."""

import asyncio

from mcp import Client

from harmonizer_tools.binding import Binding
from harmonizer_tools.server import build_server


class Tools:
    """Calls over MCP, in this process. An error comes back as its text."""

    def __init__(self, binding):
        self.server = build_server(binding)

    def __getattr__(self, tool):
        async def call(arguments):
            async with Client(self.server) as client:
                result = await client.call_tool(tool, arguments)
            return result.content[0].text if result.is_error else result.structured_content

        return lambda **arguments: asyncio.run(call(arguments))


def tools_for(job):
    return Tools(Binding(job.settings, job, "a-model"))
