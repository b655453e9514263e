"""`turnfold serve`: the HTTP API and the web table, on uvicorn."""

import argparse
import gc
import logging
import socket
import sys

from turnfold.cli.arguments import game_named
from turnfold.cli.terminal import printable, say
from turnfold.core.codec.plain import MAX_ITEM_BYTES
from turnfold.core.errors import SetupError, brief
from turnfold.importing import needing_extra

_UNREAD_MILLISECONDS = 30_000


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    add(
        "--port", type=int, default=8000, help="the port; 0 picks a free one (default: %(default)s)"
    )
    add("--store", metavar="URL", help="where matches are kept (default: sqlite:///turnfold.db)")
    add(
        "--game",
        action="append",
        default=[],
        metavar="GAME",
        help="also offer an example, or module:object; may be repeated",
    )
    add(
        "--allow-origin",
        action="append",
        default=[],
        metavar="ORIGIN",
        help="let a front end on another origin call the API; may be repeated",
    )
    add(
        "--rate-limit",
        type=int,
        metavar="N",
        help="matches that one address may create in a minute, and as many requests about "
        "studies; 0 for any (default: 120)",
    )
    add(
        "--optional-limit",
        type=int,
        metavar="N",
        help="optional actions that one seat may take in a minute, or 0 for any (default: 30)",
    )


def run(args: argparse.Namespace) -> int:
    with needing_extra("server"):
        import uvicorn
        import websockets  # noqa: F401  Without it, uvicorn starts and then refuses every socket.

        from turnfold.server import HttpProtocol, create_app
        from turnfold.server.connections import allow_more_files
    _log_to_stderr()
    allow_more_files()
    given = {
        "store": args.store,
        "rate_limit": args.rate_limit,
        "optional_limit": args.optional_limit,
    }
    with _listen(args.host, args.port) as listener:
        app = create_app(
            games=[game_named(text) for text in args.game],
            allow_origins=args.allow_origin,
            **{name: value for name, value in given.items() if value is not None},
        )
        config = uvicorn.Config(
            app,
            http=HttpProtocol,
            log_config=None,
            log_level="warning",  # At debug it would log frames, and a first frame holds a token.
            access_log=False,
            server_header=False,
            ws_max_size=MAX_ITEM_BYTES,
            ws_per_message_deflate=False,  # The event loop would compress, and every move wait.
            timeout_keep_alive=75,  # A player thinks for longer than the default 5 s.
            timeout_graceful_shutdown=3,
        )
        host, port = listener.getsockname()[:2]
        say(f"Serving on http://{f'[{host}]' if ':' in host else host}:{port}/ (Ctrl-C stops it)")
        sys.stdout.flush()
        # A frequent collection would mostly find the requests that are under way, and a rare one
        # would keep every move waiting for too long.
        gc.freeze()
        gc.set_threshold(25_000, 3, 100)
        uvicorn.Server(config).run([listener])
    return 0


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise SetupError(f"a port is a number from 0 to 65535, not {brief(port)}")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SetupError(f"cannot listen on {host}, port {port}: {cause}") from None
    # Each connection inherits these. The second frees one whose client never reads again.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    return listener


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """A game's error may quote a player's name."""
        return "\n".join(map(printable, super().format(record).split("\n")))


def _log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
