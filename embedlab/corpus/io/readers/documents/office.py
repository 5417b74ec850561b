"""What docx and xlsx share: both are zips of XML that another library opens."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from embedlab.corpus.limits import LARGEST_OFFICE_XML, check_size, entities_refused
from embedlab.errors import InputError


@contextmanager
def office_file(data: bytes, name: str, format: str) -> Iterator[BytesIO]:
    """The file, once it is known to be within the limits. Faults in the block become messages."""
    content = BytesIO(data)
    with damage_explained(name, format):
        with zipfile.ZipFile(content) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), name)
            parts = [p for p in archive.infolist() if p.filename.endswith((".xml", ".rels"))]
            if sum(part.file_size for part in parts) > LARGEST_OFFICE_XML:
                raise InputError(
                    f"{name} unpacks to more than {LARGEST_OFFICE_XML // 10**6} MB, the "
                    f"limit for {format}. Save it as CSV or plain text."
                )
            for part in parts:
                with archive.open(part) as xml:
                    if b"<!DOCTYPE" in xml.read(1 << 16).replace(b"\0", b""):
                        raise entities_refused(name)
        yield content


@contextmanager
def damage_explained(name: str, format: str) -> Iterator[None]:
    """For calls into a document library, which meets a damaged file with any exception at all."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # A panic in calamine's Rust is no Exception.
        raise InputError(
            f"{name} cannot be read as {format}: it is damaged, cut short, locked "
            "with a password or in another format. Open it and save it again."
        ) from error
