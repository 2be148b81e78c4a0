"""A table as a notebook shows it."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

ROWS_AT_EACH_END = 10


def row_in_html(tag: str, entries: list[Any]) -> str:
    texts = (f"{entry:.6g}" if isinstance(entry, float) else str(entry) for entry in entries)
    return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts) + "</tr>"


def table_in_html(table: Mapping[str, Any]) -> str | None:
    """Of a long table, only the ends. None if the user has added an entry that is no column."""
    lengths = {len(column) if getattr(column, "ndim", 0) else -1 for column in table.values()}
    if len(lengths) != 1 or -1 in lengths:
        return None
    count = lengths.pop()
    every = range(count)
    shown: Sequence[int | None] = every
    if count > 2 * ROWS_AT_EACH_END:
        shown = [*every[:ROWS_AT_EACH_END], None, *every[-ROWS_AT_EACH_END:]]
    rows = (
        row_in_html("td", ["…" if i is None else column[i] for column in table.values()])
        for i in shown
    )
    return (
        f"<table><thead>{row_in_html('th', list(table))}</thead>"
        f"<tbody>{''.join(rows)}</tbody></table>"
        f"<p>{count:,} blob{'' if count == 1 else 's'}</p>"
    )
