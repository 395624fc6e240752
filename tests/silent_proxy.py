"""A TCP proxy on loopback that can be cut, or go silent as a frozen host does, closing nothing."""

import socket
import threading
from contextlib import suppress


class SilentProxy:
    def __init__(self, target_port):
        self._target = ("127.0.0.1", target_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets, self._lost = [], set()
        self._is_cut = False

    def lose_connections(self):
        """Those that are open stay silent for good. New ones work."""
        self._lost = set(self._sockets)

    def cut(self):
        """Closes those that are open, and until `restore` every new one too."""
        self._is_cut = True
        closing, self._sockets = self._sockets, []
        for each in closing:
            _close(each)

    def restore(self):
        self._is_cut = False

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut()
        _close(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                client = self._listener.accept()[0]
                if self._is_cut:
                    client.close()
                    continue
                ends = [client, socket.create_connection(self._target)]
                self._sockets += ends
                for each in ends:
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for source, sink in (ends, ends[::-1]):
                    threading.Thread(target=self._pass_on, args=(source, sink), daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._lost:
                    sink.sendall(data)
        if source not in self._lost:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_WR)


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
