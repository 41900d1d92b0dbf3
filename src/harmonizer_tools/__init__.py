"""The MCP server that gives an agent its tools for one job."""
