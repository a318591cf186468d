"""What a race comes to: as a table, as JSON, and as a page with the pictures side by side."""
import json
import math
import statistics
from dataclasses import asdict, dataclass, field
from html import escape
from pathlib import Path

STYLE = Path(__file__).resolve().parents[2] / "assets" / "page.css"
OURS = "lamina"


@dataclass
class Outcome:
    ms: float | None = None  # the median frame of the best round
    setting: str = ""
    picture: str = ""
    problem: str = ""  # why there is no time
    tried: dict[str, float] = field(default_factory=dict)  # ms by setting, in the first round


Row = dict[str, Outcome]  # by engine


def times_as_fast(row: Row, peer: str) -> float | None:
    ours, theirs = row[OURS].ms, row[peer].ms
    return theirs / ours if ours and theirs and peer != OURS else None


def line(title: str, entries: list[str]) -> str:
    return f"{title:16}" + "".join(f"{entry:>20}" for entry in entries)


def row_text(name: str, row: Row) -> str:
    def entry(engine: str) -> str:
        ms, ratio = row[engine].ms, times_as_fast(row, engine)
        return "-" if ms is None else f"{ms:.0f} ({ratio:.2f}x)" if ratio else f"{ms:.0f} ({row[engine].setting})"
    problems = [f"\n    {engine}: {outcome.problem}" for engine, outcome in row.items() if outcome.problem]
    return line(name, [entry(engine) for engine in row]) + "".join(problems)


def summary(rows: dict[str, Row], engines: list[str]) -> list[str]:
    sentences = []
    for peer in engines:
        ratios = [ratio for row in rows.values() if (ratio := times_as_fast(row, peer))]
        if ratios:
            sentences.append(f"lamina is {statistics.geometric_mean(ratios):.2f} times as fast as {peer} "
                             f"(geometric mean of {len(ratios)} of the {len(rows)} rows).")
    return sentences


def section(name: str, row: Row) -> str:
    longest = max(outcome.ms or math.ulp(0) for outcome in row.values())
    bars = figures = ""
    for engine, outcome in row.items():
        if outcome.ms is None:
            figures += f"<figure><figcaption>{engine} has no time: {escape(outcome.problem)}</figcaption></figure>"
            continue
        ratio = times_as_fast(row, engine)
        bars += (f'<div><span>{engine}</span><i><i style="width:{outcome.ms / longest:.1%}"></i></i>'
                 f"<span>{outcome.ms:.0f} ms</span></div>")
        caption = f"{engine}, {outcome.setting}" + (f": {ratio:.2f} times as long" if ratio else "")
        figures += (f'<figure><a href="{outcome.picture}"><img alt="{engine}" src="{outcome.picture}"></a>'
                    f"<figcaption>{caption}</figcaption></figure>")
    return f'<section><h2>{name}</h2><div class="bars">{bars}</div><div class="results">{figures}</div></section>'


def save(folder: Path, versions: dict[str, str], driver: str, rows: dict[str, Row]) -> Path:
    """Returns the page."""
    plain = {name: {engine: asdict(outcome) for engine, outcome in row.items()} for name, row in rows.items()}
    (folder / "results.json").write_text(json.dumps({"driver": driver, "versions": versions, "rows": plain}, indent=2))
    facts = "".join(f"<div><dt>{name}</dt><dd>{escape(version)}</dd></div>" for name, version in versions.items())
    findings = "".join(f"<li>{sentence}</li>" for sentence in summary(rows, list(versions)))
    page = folder / "index.html"
    page.write_text(f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>lamina beside its peers</title>
<style>{STYLE.read_text(encoding="utf-8")}</style>
<header><p class="kicker">The same files, on the same driver</p><h1>lamina beside its peers</h1>
<dl class="facts">{facts}</dl><ul class="findings">{findings}</ul></header>
{"".join(section(name, row) for name, row in rows.items())}
<footer>On {escape(driver)}. A time is the median frame of an engine's best round, at its fastest setting. Each engine
has its own tone curve and ambient term, and only lamina meters its exposure.</footer>
""", encoding="utf-8")
    return page
