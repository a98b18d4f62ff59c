"""Sphinx's settings. `tools.build_site` puts this folder's files at the top of the pages."""

from sphinx.application import Sphinx

project = html_title = "The shrinkage course"
extensions = ["myst_nb"]
include_patterns = ["*.md", "docs/*.md", "data/README.md", "notebooks/**.ipynb"]

myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
mathjax_path = "https://cdn.jsdelivr.net/npm/mathjax@3.2.2/es5/tex-mml-chtml.js"
nb_execution_mode = "off"  # the notebooks are stored executed
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

html_theme = "sphinx_book_theme"
html_theme_options = {"navbar_persistent": [], "footer_content_items": []}
html_static_path = ["static"]
html_css_files = ["course.css"]


def keep_solutions_out_of_search(app: Sphinx, _environment: object) -> None:
    for page, metadata in app.env.metadata.items():
        if page.startswith("notebooks/solutions/"):
            metadata["nosearch"] = metadata["no-search"] = True


def setup(app: Sphinx) -> None:
    app.connect("env-updated", keep_solutions_out_of_search)
