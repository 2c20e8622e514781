"""A package mirror on the loopback address, which is as strict as Tsinghua's."""

import hashlib
import io
import json
import tarfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import rattler


class _Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        if self.headers["User-Agent"] and not (self.server.refuses and self.server.refuses in self.path):
            return super().send_head()
        return self.send_error(403)

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, refuses=None):
    """Yields its address. It refuses a request with no User-Agent, and any whose path holds `refuses`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.refuses = refuses
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def make_channel(folder, packages):
    """`packages` maps a name and a version to files, each a path and its bytes."""
    subdir = str(rattler.Subdir.current())
    records = {subdir: {}, "noarch": {}}
    for each in records:
        (folder / each).mkdir(parents=True)
    for (name, version), files in packages.items():
        index = {
            "name": name,
            "version": version,
            "build": "0",
            "build_number": 0,
            "depends": [],
            "subdir": subdir,
        }
        paths = {"paths_version": 1, "paths": [{"_path": path, "path_type": "hardlink"} for path in files]}
        info = {
            f"info/{each}.json": json.dumps(text).encode()
            for each, text in {"index": index, "paths": paths}.items()
        }
        file = folder / subdir / f"{name}-{version}-0.tar.bz2"
        with tarfile.open(file, "w:bz2", compresslevel=1) as archive:
            for path, content in (info | files).items():
                entry = tarfile.TarInfo(path)
                entry.size, entry.mode = len(content), 0o755
                archive.addfile(entry, io.BytesIO(content))
        records[subdir][file.name] = index | {"sha256": hashlib.sha256(file.read_bytes()).hexdigest()}
    for each, listed in records.items():
        (folder / each / "repodata.json").write_text(
            json.dumps({"info": {"subdir": each}, "packages": listed})
        )
