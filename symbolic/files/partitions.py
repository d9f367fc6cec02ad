"""Partition files: node and label columns, or what `axioms optimize` writes."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from symbolic.errors import InputError, suggestion
from symbolic.files.tables import MAX_BYTES, NUMBER, Table, cells, key, read_table
from symbolic.loading import read_text

# A node's name, its community's label, and where it stands.
Entry = tuple[str, str, str]

_COMMUNITY_LINE = re.compile(r"^community (\d+) \([\d,]+ nodes?\): (.*)", re.MULTILINE)
_NODE_TITLES = ("node", "nodeid", "nodename", "vertex", "id", "name")
_LABEL_TITLES = (
    "community",
    "communityid",
    "cluster",
    "modularityclass",
    "module",
    "membership",
    "group",
    "label",
)
_NO_LABEL = ("", "na", "n/a", "#n/a", "nan", "null", "none")


def read_partition(path: str | Path, names: Sequence[Hashable]) -> dict[Hashable, str]:
    """The label of each node that the file lists. The file must spell the names as `str` does."""
    text, node_of = read_text(path, MAX_BYTES), {str(name): name for name in names}
    entries: Iterable[Entry]
    if re.match(r'\s*(\{\s*"|\[\s*\[)', text):
        entries = _from_json(text, str(path))
    elif _COMMUNITY_LINE.search(text):
        entries = _from_lines(text, str(path))
    else:
        entries = _from_columns(read_table(text, str(path)), node_of)
    labels: dict[Hashable, str] = {}
    for name, label, where in entries:
        if name not in node_of:
            hint = suggestion(name, node_of) if len(node_of) < 10_000 and not name.isdigit() else ""
            raise InputError(
                f"The node '{name}' {where} is not in the graph."
                + (hint or " If it has no edges, add it to the graph's file with an edge of weight 0.")
            )
        if labels.setdefault(node_of[name], label) != label:
            raise InputError(f"The node '{name}' {where} is already in another community. Keep one.")
    return labels


def community_lines(communities: Sequence[Sequence[Hashable]]) -> Iterator[str]:
    for number, members in enumerate(communities, 1):
        quoted = (
            '"{}"'.format(name.replace('"', '""')) if re.search(r'[,"{]', name) else name
            for name in map(str, members)
        )
        yield f"community {number} ({len(members):,} node{'s' * (len(members) > 1)}): {', '.join(quoted)}"


def columns_text(communities: Sequence[Sequence[Hashable]]) -> str:
    """CSV with a node and its community on each line."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(["node", "community"])
    writer.writerows([str(name), number] for number, members in enumerate(communities, 1) for name in members)
    return text.getvalue()


def _from_json(text: str, path: str) -> Iterator[Entry]:
    try:
        document: Any = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}. Write it again.") from None
    if isinstance(document, dict) and isinstance(document.get("partition"), list):
        document = document["partition"]
    if isinstance(document, dict) and all(isinstance(label, str | int) for label in document.values()):
        return ((name, str(label), f"in {path}") for name, label in document.items())
    if isinstance(document, list) and all(isinstance(members, list) for members in document):
        return (
            (str(name), str(label), f"in {path}")
            for label, members in enumerate(document)
            for name in members
        )
    raise InputError(f'{path} holds no partition. Write one as [["a", "b"], ["c"]].')


def _from_lines(text: str, path: str) -> Iterator[Entry]:
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        try:
            match = _COMMUNITY_LINE.fullmatch(line)
            members = cells(match[2], ",") if match else ()
        except csv.Error:
            members = ()
        if not match or not members:
            raise InputError(
                f"Line {number} of {path} is not a community. Write: community 1 (2 nodes): a, b"
            )
        yield from ((name, match[1], f"on line {number} of {path}") for name in members)


def _from_columns(table: Table, names: Collection[str]) -> Iterator[Entry]:
    node, label, width = 0, 1, 2
    titles = [key(cell) for cell in table.rows[0]] if table.rows else []
    named = [
        next((titles.index(t) for t in known if t in titles), None) for known in (_NODE_TITLES, _LABEL_TITLES)
    ]
    if named[0] is not None and named[1] is not None:
        node, label, width = named[0], named[1], len(titles)
        table.drop(1)
    elif len(titles) == 2 and table.rows[0][0] not in names and _is_header(table):
        table.drop(1)
    for index, row in enumerate(table.rows):
        if len(row) > width:
            raise table.error(
                index,
                f"has {len(row)} cells. Give a node and its community, or a header such as node,community.",
            )
        if len(row) <= max(node, label) or row[label].lower() in _NO_LABEL:
            raise table.error(index, "lacks a node or its community. Give both, as in: alice 1")
        yield row[node], _label(row[label]), f"on {table.where(index)}"


def _is_header(table: Table) -> bool:
    """A stray node has a label like the others."""
    title, labels = table.rows[0][1], table.column(1)[1:]
    return not NUMBER.fullmatch(title) and title not in labels


def _label(cell: str) -> str:
    """A spreadsheet may write the label 1 as 1.0 on some lines."""
    return cell.removesuffix(".0") if cell[:-2].isdigit() else cell
