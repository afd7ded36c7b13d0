"""Making a zip in memory."""

import io
import stat
import time
import zipfile
from collections.abc import Mapping


def zipped(files: Mapping[str, bytes], times: Mapping[str, float] | None = None) -> bytes:
    """Return a zip of the files, dated now unless `times` says. A script is marked executable."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in files.items():
            date = time.localtime((times or {}).get(name))[:6]
            entry = zipfile.ZipInfo(name, max(date, (1980, 1, 1, 0, 0, 0)))
            entry.create_system = 3  # Unix, even on Windows, or the permissions would be ignored
            permissions = 0o755 if content.startswith(b"#!") else 0o644
            entry.external_attr = (stat.S_IFREG | permissions) << 16
            writer.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
