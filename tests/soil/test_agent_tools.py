"""The agent's way to the same questions, through the tools server."""

import asyncio

from harmonizer.agent.skills import install_skills, skills_for
from harmonizer_tools.binding import Binding
from harmonizer_tools.server import build_server

FILES = {"a.csv": "site,time,vwc1\nN,2021-06-01,0.2\nN,2021-06-02,0.3\n", "README.md": "One site."}


def test_the_agent_reads_the_package_and_answers_with_evidence(harmonize, settings):
    package = harmonize(FILES, timezone=None, context="Clocks keep UTC-3.")
    install_skills(package.job.folder)
    server = build_server(Binding(settings, package.job))

    def call(tool, **arguments):
        return asyncio.run(server.call_tool(tool, arguments)).structured_content

    assert {"document": "README.md", "text": FILES["README.md"]} in call("describe_package")["result"]
    assert call("read_exemplar", name="dataset-01")["steps"][0]["op"] == "table"
    assert len(skills_for("soil-moisture", package.job.folder)) == 2

    evidence = [{"source": "context", "quote_or_paraphrase": '"Clocks keep UTC-3"'}]
    recorded = call(
        "record_decisions",
        decisions=[{"placeholder": "assumption:zone", "value": "UTC-3", "evidence": evidence}],
    )
    assert "rejected" not in str(recorded), recorded
    assert (package.readings[0][:16], "zone" in package.blocking) == ("2021-06-01T03:00", True)
