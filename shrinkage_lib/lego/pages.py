"""Find the six auction pages saved with the book's code. They are not ours to pass on."""

import os
from pathlib import Path

VARIABLE = "SHRINKAGE_LEGO_PAGES"
SOURCE = (
    "https://raw.githubusercontent.com/pbharrin/machinelearninginaction/"
    "6d71774805b945016a57df97c2f59d8cf2b4b1fd/Ch08/setHtml/"
)
SHA256 = {
    "lego8288.html": "2e931ca4e51c97b920a7450b2f713071f30fc6dd5ee51429c9ad3041220e79b2",
    "lego10030.html": "d41db7e6d887186fe6ff0f49bc62b4b130caf8fa0e3763634012c73fb3321a1a",
    "lego10179.html": "57b6c5c838be59b481072747e8285f38ba2296693b6e8df4aaee62d707b39743",
    "lego10181.html": "b89f762276ba3cda1bd4c0fa0feb63aa4ff62404d0ed8fac204e7b0b4cd8c8bc",
    "lego10189.html": "5697b77a6a89dab0f79eb198037bbab52af902505183ccaeeda315700ab4b947",
    "lego10196.html": "b0c07b5fec0f8f8a31bd8d8438e3afc78610c9e28d5b75290f056409e05d951a",
}


def find(folder: str | os.PathLike[str] | None = None) -> Path:
    """`folder`, else the folder named by SHRINKAGE_LEGO_PAGES, else the downloaded copy."""
    named = os.environ.get(VARIABLE) if folder is None else folder
    if not named:
        return download()
    found = Path(named).expanduser()
    if missing := [name for name in SHA256 if not (found / name).is_file()]:
        origin = VARIABLE if folder is None else "folder"
        raise ValueError(f"{origin} names {found}, which lacks {', '.join(missing)}. {_advice()}")
    return found


def download() -> Path:
    """Fetch the pages into the user's cache, unless they are there, and return its folder."""
    import pooch

    cache = pooch.create(pooch.os_cache("shrinkage-course"), SOURCE, registry=SHA256)
    pooch.get_logger().setLevel("WARNING")  # or it prints the cache's path into the lesson
    for name in SHA256:
        try:
            cache.fetch(name)
        except ValueError as error:
            raise ValueError(f"{name} arrived with a wrong checksum. {_advice()}") from error
        except OSError as error:
            raise ConnectionError(f"{name} could not be downloaded. {_advice()}") from error
    return Path(cache.abspath)


def _advice() -> str:
    return (
        f"Save {', '.join(SHA256)} from {SOURCE} into one folder. Then call "
        f"sl.lego.auctions(folder), or set the environment variable {VARIABLE} to that folder."
    )
