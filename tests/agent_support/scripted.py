"""A model that says what a script tells it to, over the Messages API or the chat completions API."""

import itertools
import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-0123456789-scripted"
CLAUDE_MODEL = "claude-sonnet-4-5"


class Call:
    """A call of a tool by its bare name."""

    def __init__(self, tool, /, **arguments):
        self.tool, self.arguments = tool, arguments


@dataclass
class Reply:
    calls: list[Call] = field(default_factory=list)
    text: str = ""
    input_tokens: int = 1000
    output_tokens: int = 100


@dataclass
class Fail:
    """An HTTP error, for this request and all later ones."""

    status: int
    message: str = "Scripted failure."


class Hang:
    """No answer until the server closes."""

    def __init__(self):
        self.reached = threading.Event()


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        return json.dumps(self.body, ensure_ascii=False)

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", ())]


class ScriptedModel:
    """A context manager. Each request takes the next turn of the script, and after the last, "Done."

    A turn is a text, `Call`, `Reply`, `Fail` or `Hang`, or a function from the `Request` to one of them.
    """

    def __init__(self, *turns):
        self.turns, self.requests = list(turns), []
        self.closing = threading.Event()
        self._ids = itertools.count(1)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def environment(self, provider="anthropic"):
        """The settings that point Harmonizer here."""
        is_claude = provider in ("anthropic", "cborg")
        keys = {"anthropic": "ANTHROPIC_API_KEY", "cborg": "CBORG_API_KEY", "huggingface": "HF_TOKEN"}
        return {
            "HARMONIZER_PROVIDER": provider,
            "HARMONIZER_BASE_URL": self.url if is_claude else f"{self.url}/v1",
            "HARMONIZER_MODEL": CLAUDE_MODEL if is_claude else "scripted",
            "HARMONIZER_MODEL_RETRIES": "1",
            keys.get(provider, "HARMONIZER_API_KEY"): KEY,
        }

    def next_turn(self, request):
        self.requests.append(request)
        if self.turns and isinstance(self.turns[0], Fail):
            return self.turns[0]
        turn = self.turns.pop(0) if self.turns else "Done."
        turn = turn(request) if callable(turn) else turn
        return (
            Reply(text=turn) if isinstance(turn, str) else Reply([turn]) if isinstance(turn, Call) else turn
        )

    def messages_events(self, reply, request):
        usage = {"input_tokens": reply.input_tokens, "output_tokens": 1}
        message = {"id": f"msg_{next(self._ids)}", "type": "message", "role": "assistant", "content": []}
        yield {"type": "message_start", "message": message | {"model": request.body["model"], "usage": usage}}
        blocks = [({"type": "text", "text": ""}, {"type": "text_delta", "text": reply.text})] * bool(
            reply.text
        )
        for call in reply.calls:
            name = next((name for name in request.tools if name.endswith(f"__{call.tool}")), call.tool)
            block = {"type": "tool_use", "id": f"toolu_{next(self._ids)}", "name": name, "input": {}}
            blocks.append((block, {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}))
        for index, (block, delta) in enumerate(blocks):
            yield {"type": "content_block_start", "index": index, "content_block": block}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
            yield {"type": "content_block_stop", "index": index}
        ending = {"stop_reason": "tool_use" if reply.calls else "end_turn"}
        yield {"type": "message_delta", "delta": ending, "usage": {"output_tokens": reply.output_tokens}}
        yield {"type": "message_stop"}

    def completion(self, reply, request):
        calls = [
            {
                "id": f"call_{next(self._ids)}",
                "type": "function",
                "function": {"name": call.tool, "arguments": json.dumps(call.arguments)},
            }
            for call in reply.calls
        ]
        message = {"role": "assistant", "content": reply.text or None, "tool_calls": calls or None}
        return {
            "id": f"chat_{next(self._ids)}",
            "object": "chat.completion",
            "created": 1,
            "model": request.body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}],
            "usage": {
                "prompt_tokens": reply.input_tokens,
                "completion_tokens": reply.output_tokens,
                "total_tokens": reply.input_tokens + reply.output_tokens,
            },
        }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        model = self.server.model
        if model.turns and isinstance(model.turns[0], Fail):
            return self._fail(model.turns[0])
        return self._send(200, json.dumps({"data": [{"id": "scripted"}, {"id": CLAUDE_MODEL}]}))

    def do_POST(self):
        model = self.server.model
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        turn = model.next_turn(request)
        if isinstance(turn, Hang):
            turn.reached.set()
            model.closing.wait()
        elif isinstance(turn, Fail):
            self._fail(turn)
        elif self.path.startswith("/v1/messages"):
            events = model.messages_events(turn, request)
            stream = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
            self._send(200, stream, "text/event-stream")
        else:
            self._send(200, json.dumps(model.completion(turn, request)))

    def _fail(self, fail):
        kind = {401: "authentication_error", 429: "rate_limit_error"}.get(fail.status, "api_error")
        self._send(
            fail.status, json.dumps({"type": "error", "error": {"type": kind, "message": fail.message}})
        )

    def _send(self, status, text, content_type="application/json"):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
