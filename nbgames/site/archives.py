"""Files by path, in memory: reading them from archives, and naming them by their content."""

import hashlib
import tarfile
import zipfile
from collections.abc import Callable, Mapping
from io import BytesIO
from pathlib import Path, PurePosixPath

Files = dict[str, bytes]


def unzip(data: bytes) -> Files:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def npm_package(data: bytes, wanted: Callable[[str], bool] = bool) -> Files:
    """The wanted files of a package that npm made."""
    with tarfile.open(fileobj=BytesIO(data)) as archive:
        return {
            name: file.read()
            for member in archive
            if wanted(name := member.name.removeprefix("package/"))
            and (file := archive.extractfile(member))
        }


def in_folder(folder: Path) -> Files:
    """Every file but the hidden ones and Python's caches."""
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {name.as_posix(): (folder / name).read_bytes() for name in names if not is_hidden(name)}


def is_hidden(name: Path) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in name.parts)


def under(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def within(folder: str, files: Mapping[str, bytes]) -> Files:
    """The files below a folder of this name, wherever it is, by their paths from there."""
    parts = ((f"/{name}".partition(f"/{folder}/")[2], data) for name, data in files.items())
    return {name: data for name, data in parts if name}


def digest(files: Mapping[str, bytes]) -> str:
    total = hashlib.sha256()
    for name, data in sorted(files.items()):
        total.update(name.encode() + hashlib.sha256(data).digest())
    return total.hexdigest()[:12]


class Static:
    """The site's `static` folder. Names change with content, so browsers may keep them for good."""

    def __init__(self) -> None:
        self.files: Files = {}

    def add(self, name: str, data: bytes) -> str:
        """Add a file, and return its path from the site's root."""
        path = PurePosixPath(name)
        self.files[found := f"static/{path.stem}-{digest({name: data})}{path.suffix}"] = data
        return found

    def add_folder(self, name: str, files: Mapping[str, bytes]) -> str:
        self.files |= under(found := f"static/{name}-{digest(files)}", files)
        return found
