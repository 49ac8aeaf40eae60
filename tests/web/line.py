"""The line between a page and its table, on loopback, which a test can cut or silence."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Line:
    def __init__(self, link):
        self._table = urlsplit(link)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.link = f"http://127.0.0.1:{self._listener.getsockname()[1]}{self._table.path}"
        self._ends, self._dead = [], set()
        self.state = "up"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._ends.append(self._listener)
        self.cut()
        for end in self._ends:
            end.close()

    def cut(self):
        self.state = "cut"
        for end in self._ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def silence(self):
        """As when a phone leaves its network: nothing closes, and nothing more arrives."""
        self.state = "silent"
        self._dead.update(self._ends)

    def mend(self):
        self.state = "up"

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                self._ends.append(near)
                if self.state == "cut":
                    near.close()
                elif self.state == "up":
                    self._join(near)

    def _join(self, near):
        try:
            self._ends.append(far := socket.create_connection(("127.0.0.1", self._table.port)))
        except ConnectionRefusedError:  # The table is restarting.
            near.close()
            return
        for ends in ((near, far), (far, near)):
            threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and source not in self._dead:
                sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_RDWR)
