"""Build the `snippets` wheel that readers install from the site."""

from pathlib import Path

from builder.cache import ROOT, cached, installed_versions, run_python, snippets_sources

BUILD = "import sys, flit_core.buildapi as flit; flit.build_wheel(sys.argv[1])"


def build_wheel() -> Path:
    sources = [ROOT / "pyproject.toml", ROOT / "LICENSE", *snippets_sources()]
    folder = cached(
        "wheel", [*sources, installed_versions()], lambda folder: run_python("-c", BUILD, folder)
    )
    return next(folder.glob("*.whl"))
