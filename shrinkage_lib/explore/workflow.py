"""Lesson 08: from a file to a saved model, without code."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ..bundled import DATA
from ..display import as_html
from ..numerics.comparison import METHODS, Comparison, compare
from ..tables import LoadedTable, TableDataset, load_table
from .comparison_view import drawing_of
from .controls import LABEL_STYLE, button, choice, row, switch
from .explorer import Explorer

READING_OPTIONS = ["encoding", "separator", "decimal", "header", "sheet", "missing"]


def own_data(
    source: Any = None, target: str | None = None, groups: str | None = None
) -> "Workflow":
    """Upload or name a table, choose the target and groups, compare the methods, and save."""
    return Workflow(DATA / "diabetes.csv" if source is None else source, target, groups)


class Workflow(Explorer):
    """`table` is the file last read. `data` and `result` are those of the last finished run."""

    table: LoadedTable
    data: TableDataset
    result: Comparison

    def __init__(self, source: Any, target: str | None, groups: str | None) -> None:
        self.upload = widgets.FileUpload(description="Upload", layout={"width": "auto"})
        self.path = _text("or a path", "homes.csv", 260)
        self.options = {name: _text(f"{name}=", "automatic", 190) for name in READING_OPTIONS}
        self.target = widgets.Dropdown(description="predict", style=LABEL_STYLE)
        self.groups = widgets.Dropdown(description="groups", style=LABEL_STYLE)
        self.drop = widgets.SelectMultiple(description="drop=", rows=4, style=LABEL_STYLE)
        self.categories = widgets.SelectMultiple(
            description="categories=", rows=4, style=LABEL_STYLE
        )
        self.bar = widgets.FloatProgress(max=1, style=LABEL_STYLE, layout={"display": "none"})
        self.message, self.report = widgets.HTML(), widgets.HTML()
        self.file_name, self.overwrite = _text("save as", "", 260), switch("overwrite")
        self.file_name.value, self.saved = "model.csv", widgets.HTML()
        self.read_button = self._button("Read", self._read_named)
        self.run_button = self._button("Run", self._run_and_show, button_style="primary")
        self.save_button = self._button("Save", self._save, self.saved)
        self.upload.observe(lambda _: self._attempt(self._read_upload, self.message), "value")

        self._read(source)
        first = self.table.dataset(self.target.value if target is None else target, groups)
        self.target.value, self.groups.value = first.target_name, first.groups_name
        self.message.value = as_html(self._run())

        rare = widgets.Accordion([row(*self.options.values(), self.drop, self.categories)])
        rare.set_title(0, "If the table is misread")
        rare.selected_index = None
        above = [
            row(self.upload, self.path, self.read_button),
            rare,
            row(self.target, self.groups, self.run_button, self.bar),
            self.message,
        ]
        below = [self.report, row(self.file_name, self.overwrite, self.save_button, self.saved)]
        controls = {"method": choice("weights of", {name: name for name in METHODS}, "lasso")}
        super().__init__(
            "your own data", drawing_of(self.result), controls, above=above, below=below
        )

    def _button(
        self, label: str, action: Callable[[], str], outlet: Any = None, **options: Any
    ) -> widgets.Button:
        new = button(label, **options)
        new.on_click(lambda _: self._attempt(action, outlet or self.message))
        return new

    def _attempt(self, action: Callable[[], str], outlet: widgets.HTML) -> None:
        """Show how it went. After a failure, the last result stands."""
        try:
            outlet.value = as_html(action())
        except Exception as error:
            style = "border-left:4px solid #D55E00;padding-left:8px;line-height:1.5"
            outlet.value = f'<div class="sl-problem" style="{style}">{as_html(str(error))}</div>'
            if not isinstance(error, ValueError | OSError):
                raise
        finally:
            self.bar.layout.display = "none"

    def _read_upload(self) -> str:
        self.path.value = ""
        return self._read(self.upload) if self.upload.value else ""

    def _read_named(self) -> str:
        """The path typed, or else the last file again, with the options as they now are."""
        typed = self.path.value.strip().strip('"')
        return self._read(Path(typed).expanduser() if typed else self._source)

    def _read(self, source: Any) -> str:
        self._source = source
        typed = {name: box.value for name, box in self.options.items() if box.value}
        table = load_table(source, **{name: _argument(name, text) for name, text in typed.items()})
        if not table.numeric_columns:
            raise ValueError(f"{table.name} has no column of numbers to predict.")
        self.table = table
        self.target.options = table.numeric_columns
        self.target.value = table.numeric_columns[-1]
        self.groups.options = [("(none)", None), *((name, name) for name in table.columns)]
        self.groups.index = 0
        for chooser in (self.drop, self.categories):
            chooser.value, chooser.options = (), table.columns
        return f"Read {table.name}. Choose what to predict, and press Run."

    def _run(self) -> str:
        choices = {"drop": self.drop.value, "categories": self.categories.value}
        data = self.table.dataset(self.target.value, self.groups.value, **choices)
        result = compare(data.X, data.y, data.groups, names=data.feature_names, track=self._track)
        self.data, self.result, self.saved.value = data, result, ""
        notes = "".join(f"<li>{as_html(line)}</li>" for line in data.report())
        tables = "".join(part._repr_html_() for part in (result, result.coefficients()))
        self.report.value = (
            f'<div style="line-height:1.5"><ul>{notes}</ul>'
            "<details><summary>The errors and the models, as tables</summary>"
            f'<div class="jp-RenderedHTMLCommon">{tables}</div></details></div>'
        )
        self.bar.layout.display = "none"
        grouping = f", in groups by {data.groups_name}" if data.groups_name else ""
        size = "{} rows and {} features".format(*data.X.shape)
        return f"Predicting {data.target_name}{grouping}, from {size} of {data.name}."

    def _run_and_show(self) -> str:
        message = self._run()
        self.show(drawing_of(self.result))
        return message

    def _track(self, items: Sequence[Any], label: str) -> Iterator[Any]:
        self.bar.description, self.bar.layout.display = label, "flex"
        for done, item in enumerate(items):
            self.bar.value = done / len(items)
            yield item
        self.bar.value = 1

    def _save(self) -> str:
        self.result.save(Path(self.file_name.value).expanduser(), self.overwrite.value)
        self.overwrite.value = False  # each overwrite must be asked for
        return f"Saved {self.file_name.value}."


def _text(label: str, placeholder: str, width: int) -> widgets.Text:
    layout = widgets.Layout(width=f"{width}px")
    return widgets.Text(
        description=label, placeholder=placeholder, style=LABEL_STYLE, layout=layout
    )


def _argument(name: str, text: str) -> Any:
    """What was typed for an option of `load_table`, with or without Python's quotes."""
    text = (text.strip() or " ").strip("'\"").replace("\\t", "\t")
    if name != "header":
        return text
    return int(text) if text.isdigit() else {"true": True, "false": False}.get(text.lower(), text)
