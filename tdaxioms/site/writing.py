"""Writing the site: verified first, made whole in memory, and put only where nothing else is lost."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tdaxioms.catalog.own_code import OwnCode
from tdaxioms.catalog.reading import Catalog, read_catalog
from tdaxioms.errors import InputError
from tdaxioms.files import make_folder, write_whole
from tdaxioms.labels import counted
from tdaxioms.site.pages import Pages

_LISTING = ".tdaxioms-site"
_VERIFYING_SHARE = 0.5  # of the time


def write_site(
    folder: str | os.PathLike[str],
    catalog: Catalog | None = None,
    *,
    jobs: int | None = None,
    progress: Callable[[float], None] = lambda done: None,
) -> Path:
    """Write a catalog, by default the shipped one, as web pages that need no server. Returns the first page.

    The folder must be new, empty, or a site written before. Files that you added to that are kept.

    Raises
    ------
    InputError
        If any cell is missing, is stale, or does not replay. Nothing is written then.
    """
    target, catalog = Path(folder), catalog or read_catalog()
    earlier = _earlier_pages(target)
    # A part's pages show the theorems too.
    verification = replace(catalog, is_part=False).verify(
        jobs=jobs, progress=lambda done: progress(done * _VERIFYING_SHARE)
    )
    if failures := [replay for replay in verification.replays if not replay]:
        raise InputError(f"No page was written, as {counted(len(failures), 'check')} failed. The first:\n{failures[0]}")

    files = Pages(catalog).of_whole()
    rows = {name: partial(_row_pages, replace(catalog, code=OwnCode()), name) for name in catalog.operators}
    for done, (_, pages) in enumerate(catalog.code.run(rows, jobs), start=1):
        files |= pages
        progress(_VERIFYING_SHARE + (1 - _VERIFYING_SHARE) * done / len(rows))

    for parent in sorted({(target / name).parent for name in files}):
        make_folder(parent)
    write_whole(target / _LISTING, "\n".join(sorted(earlier | files.keys())))  # So that a rerun can finish the job.
    for name, text in files.items():
        write_whole(target / name, text)
    for outdated in (target / name for name in earlier - files.keys()):
        if outdated.is_file() and outdated.resolve().is_relative_to(target.resolve()):
            outdated.unlink()
    write_whole(target / _LISTING, "\n".join(sorted(files)))
    return target / "index.html"


def _earlier_pages(folder: Path) -> set[str]:
    if (folder / _LISTING).is_file():
        return set((folder / _LISTING).read_text(encoding="utf-8", errors="replace").splitlines())
    if folder.exists() and not (folder.is_dir() and all(path.name.startswith(".") for path in folder.iterdir())):
        raise InputError(f"{folder} has other things in it, which pages might replace. Name a new or an empty folder.")
    return set()


def _row_pages(catalog: Catalog, name: str, code: OwnCode) -> dict[str, str]:
    return Pages(replace(catalog, code=code)).of_row(name)
