"""A TCP relay on 127.0.0.1 that makes a local server seem far away."""

import queue
import socket
import socketserver
import threading
import time
from contextlib import suppress

HOST = "127.0.0.1"


class SlowLink(socketserver.ThreadingTCPServer):
    """Relay ``self.port`` to the port ``target``, adding ``rtt`` milliseconds to each round trip.

    Only latency is added. Any amount of data may be in flight, and it arrives in order.
    """

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target, rtt):
        super().__init__((HOST, 0), _Connection)
        self.target = target
        self.one_way = rtt / 2 / 1000
        self.port = self.server_address[1]
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection((HOST, self.server.target)) as upstream:
            threads = []
            for source, sink in ((self.request, upstream), (upstream, self.request)):
                # Nagle's algorithm would add a delay of its own to small messages.
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                in_flight = queue.SimpleQueue()
                threads += [
                    threading.Thread(target=_collect, args=(source, in_flight), daemon=True),
                    threading.Thread(target=self._deliver, args=(in_flight, sink), daemon=True),
                ]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()

    def _deliver(self, in_flight, sink):
        with suppress(OSError):
            for sent, chunk in iter(in_flight.get, None):
                time.sleep(max(0, sent + self.server.one_way - time.monotonic()))
                sink.sendall(chunk)
            sink.shutdown(socket.SHUT_WR)


def _collect(source, in_flight):
    with suppress(OSError):
        while chunk := source.recv(2**20):
            in_flight.put((time.monotonic(), chunk))
    in_flight.put(None)
