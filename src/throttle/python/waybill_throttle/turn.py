"""One request's line to the pacer, which makes every decision."""
import socket
import sys
import weakref
from contextlib import contextmanager, suppress

PACER, START = next(finder.waybill_throttle for finder in sys.meta_path if hasattr(finder, "waybill_throttle"))
INSTALLERS = ("pip._internal", "poetry.console", "conda.cli", "pdm.cli")
# A test's mocked 403 must not stop the real host for all of the agent's other commands.
MOCKS = ("respx", "vcr", "httpretty", "mocket", "pook") if START else ()
# The pacer has the whole list. This much is known here so that a local test suite never waits for it.
free = {None, "localhost", "127.0.0.1", "::1", "[::1]"}
# A pacer that hangs up without a word has ended or was killed, and asking again starts another.
ATTEMPTS = (True, True, False) if START else (False,)
lines = weakref.WeakValueDictionary()
is_off = False


class ThrottleStopped(Exception):
    """Not an OSError, which clients would retry."""


class Turn:
    def __init__(self, line=None):
        self.line = line

    def say(self, words):
        if self.line:
            with suppress(OSError):
                self.line.sendall(f"{words}\n".encode(), getattr(socket, "MSG_NOSIGNAL", 0))

    def sent(self):
        self.say("sent")

    def end(self, status=None):
        """With the HTTP status, 0 for no answer, or nothing if the request was never made."""
        if status is not None:
            self.say(status)
        if self.line:
            self.line.close()
        self.line = None

    __del__ = end

    @contextmanager
    def failing(self):
        try:
            yield self
        except TypeError:
            # urllib3 1 first tries an argument of Python 2's, and then calls again.
            raise
        except BaseException as error:
            self.end(0 if isinstance(error, Exception) else None)
            raise


def take(host):
    """Blocks this thread until the request may leave."""
    for asks_again in ATTEMPTS:
        turn, answer = ask(host), b""
        if not turn.line:
            return turn
        with suppress(ConnectionError):
            answer = turn.line.recv(4096)
        if answer or not asks_again:
            return hear(turn, host, answer)


async def take_async(host):
    import asyncio

    if is_free(host):
        return Turn()
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        import trio

        return await trio.to_thread.run_sync(take, host)
    # One request for each host waits at the pacer, and the rest behind it here, where they cost no descriptor.
    async with lines.setdefault((loop, host), asyncio.Lock()):
        for asks_again in ATTEMPTS:
            turn, answer = ask(host), b""
            if not turn.line:
                return turn
            turn.line.setblocking(False)
            try:
                with suppress(ConnectionError):
                    answer = await loop.sock_recv(turn.line, 4096)
            except BaseException:
                turn.end()
                raise
            if answer or not asks_again:
                return hear(turn, host, answer)


def is_free(host):
    return is_off or host in free or any(name in sys.modules for name in INSTALLERS + MOCKS)


def ask(host):
    if is_free(host):
        return Turn()
    line = connect()
    if not line and START:
        import subprocess

        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.call(["/bin/sh", START], start_new_session=True, **quiet)
        line = connect()
    turn = Turn(line)
    turn.say(host)
    return turn if line else hear(turn, host, b"")


def connect():
    line = socket.socket(socket.AF_UNIX)
    line.settimeout(None)
    with suppress(OSError):
        line.connect(PACER)
        return line
    return line.close()


def hear(turn, host, answer):
    global is_off
    word, _, reason = answer.decode().strip().partition(" ")
    if word == "go":
        return turn
    turn.end()
    if word == "free":
        free.add(host)
    elif word or not START:
        raise ThrottleStopped(reason or f"waybill throttle has ended, so the request to {host} was not sent.")
    elif not is_off:
        is_off = True
        print("waybill throttle did not start, so requests are not paced. Run: waybill init --throttle", file=sys.stderr)
    return turn
