"""One HTML file in which the views stay live without a kernel."""

import html
import json
import os
import sysconfig
from pathlib import Path
from typing import Any

from ipywidgets import embed
from jupyter_core.paths import jupyter_path

from .hub import Hub
from .panel import widgets_under
from .view import View

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>body {{ margin: 16px auto; padding: 0 16px; max-width: 1400px }}</style>
<script src="https://cdnjs.cloudflare.com/ajax/libs/require.js/2.3.4/require.min.js"></script>
{modules}
</head>
<body>
<main>
<pre id="summary">{summary}</pre>
{widgets}
</main>
<style>main:has(.it) #summary {{ display: none }}</style>
</body>
</html>
"""
# Each is inlined, because the versions that are installed may not be on a CDN.
_MODULES = ("bqscales", "bqplot", "anywidget")


def save_html(root: Any, path: str | os.PathLike[str], title: str) -> None:
    """Write a widget and the views inside it, less those that need a kernel."""
    inside = list(dict.fromkeys(widgets_under(root)))
    left_out = [view for view in inside if isinstance(view, View) and view.needs_kernel]
    gone = {widget for view in left_out for widget in (view, view._part, view.layout)}
    kept = [widget for widget in inside if widget not in gone]
    # anywidget cannot restore its script if defaults are dropped.
    models = embed.Widget.get_manager_state(drop_defaults=False, widgets=kept)["state"]
    references = {f"IPY_MODEL_{view.model_id}" for view in left_out}
    for widget in kept:
        state = models[widget.model_id]["state"]
        if isinstance(widget, Hub):
            state["offline"] = True
        if "children" in state:
            state["children"] = [child for child in state["children"] if child not in references]
    page = _PAGE.format(
        title=html.escape(title),
        summary=html.escape(repr(root)),
        modules="".join(_inline(name) for name in _MODULES),
        widgets=embed.snippet_template.format(
            load=f'<script src="{embed.DEFAULT_EMBED_REQUIREJS_URL}"></script>',
            json_data=_as_script({"version_major": 2, "version_minor": 0, "state": models}),
            widget_views=embed.widget_view_template.format(
                view_spec=_as_script(root.get_view_spec())
            ),
        ),
    )
    Path(path).write_text(page, encoding="utf-8")


def _as_script(data: object) -> str:
    return json.dumps(data).replace("<", "\\u003c")


def _inline(name: str) -> str:
    """An installed front end, whose anonymous module gets its name."""
    own = Path(sysconfig.get_path("data"), "share", "jupyter", "nbextensions")
    for folder in (own, *map(Path, jupyter_path("nbextensions"))):
        if (script := folder / name / "index.js").exists():
            source = script.read_text(encoding="utf-8").replace("</script", "<\\/script")
            named = f'(...parts) => window.define("{name}", ...parts)'
            return f"<script>(function (define) {{\n{source}\n}})({named});</script>\n"
    return ""  # bqplot 0.12 has no separate bqscales
