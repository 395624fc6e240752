"""Passes messages to a socket. The next is made only when the last has been taken, so nothing queues."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress

from fastapi import WebSocket, WebSocketDisconnect, status

from backroom.runtime.errors import Denial
from backroom.store.errors import Unavailable
from backroom.web.request import address_of, limiter_of

Reply = Callable[[bytes], Awaitable[str]]


async def relay(socket: WebSocket, messages: AsyncGenerator[str], reply: Reply | None = None) -> None:
    """`messages` ends when the room closes. A refusal before the first of them is an HTTP status.

    With `reply`, each of the client's own messages is answered, in order. Otherwise they are ignored.
    """
    with limiter_of(socket).waiting(address_of(socket)):
        async with aclosing(messages):
            first = await anext(messages, None)
            await socket.accept()
            async with asyncio.TaskGroup() as tasks:
                sending = tasks.create_task(_send(socket, first, messages))
                del first  # it may be long, and the socket may last for hours
                listening = tasks.create_task(_listen(socket, reply))
                sending.add_done_callback(lambda _: listening.cancel())
                listening.add_done_callback(lambda _: sending.cancel())


async def _listen(socket: WebSocket, reply: Reply | None) -> None:
    while (heard := await socket.receive())["type"] != "websocket.disconnect":
        if reply:
            answer = await reply(heard.get("bytes") or (heard.get("text") or "").encode())
            if not await _deliver(socket, answer):
                return


async def _deliver(socket: WebSocket, text: str) -> bool:
    """False if the client has gone."""
    try:
        await socket.send_text(text)
    except (WebSocketDisconnect, RuntimeError):  # the second, if an earlier message has found him gone
        return False
    return True


async def _send(socket: WebSocket, message: str | None, rest: AsyncGenerator[str]) -> None:
    with suppress(WebSocketDisconnect):
        try:
            while message is not None:
                if not await _deliver(socket, message):
                    return
                del message
                message = await anext(rest, None)
            code, reason = status.WS_1012_SERVICE_RESTART, "restarting"
        except Denial as denial:
            code, reason = status.WS_1008_POLICY_VIOLATION, denial.code
        except Unavailable:
            code, reason = status.WS_1013_TRY_AGAIN_LATER, "unavailable"
        with suppress(RuntimeError):  # the server may have closed it already
            await socket.close(code, reason)
