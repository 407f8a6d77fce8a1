"""Python's plain file server, with a site in a sub-folder and a line that tests can spoil."""

import http.server
import threading
from urllib.parse import urlsplit

SUB_PATH = "/some/where/"


class FileHost(http.server.ThreadingHTTPServer):
    """`line` is "up", "cut" or "silent". `alter(path, data)` may change a file, or give None."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.line, self.alter = folder, "up", lambda path, data: data
        #: The path and the size of each file that was sent, and the requests outside the site.
        self.sent, self.strays = [], []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def packs(self):
        return [path for path, _ in self.sent if path.startswith("tables/")]

    def handle_error(self, request, client_address):
        """Browsers hang up on what they no longer want."""

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        host, address = self.server, urlsplit(self.path).path
        if host.line == "silent":
            host.closing.wait()
        if host.line != "up":
            return
        if not address.startswith(SUB_PATH):
            host.strays.append(address)
        path = address.removeprefix(SUB_PATH).lstrip("/") or "index.html"
        file = host.folder / path
        data = host.alter(path, file.read_bytes()) if file.is_file() else None
        if data is None:
            return self.send_error(404)
        host.sent.append((path, len(data)))
        self.send_response(200)
        self.send_header("content-type", self.guess_type(path))
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
