"""Times lamina beside PlayCanvas, three.js and Filament on llvmpipe, at 1280x720. Run nothing else meanwhile."""
import argparse
import re
import subprocess
import sys
from pathlib import Path

import results
import workloads
from engines import ROOT, Engine, Filament, Lamina, PlayCanvas, Three
from programs import Failure, output_of, software_display
from results import Outcome, Row
from workloads import Vector, Workload

ROWS = ["sponza-0", "sponza-64", "sponza-256", "sponza-1024", "sponza-64-post", "boxes-10000"]
PEERS: dict[str, type[Engine]] = {"playcanvas": PlayCanvas, "three": Three, "filament": Filament}


def take_turn(engine: Engine, workload: Workload, outcome: Outcome, frames: int) -> None:
    """The first turn tries every setting, and later ones repeat the fastest."""
    settings = [outcome.setting] if outcome.setting else engine.settings(workload)
    for setting in settings:
        picture = f"{workload.name}-{engine.name}-{setting}.png".replace(" ", "-").lower()
        ms = engine.time(workload, setting, frames, engine.folder / picture)
        outcome.tried.setdefault(setting, ms)
        if outcome.ms is None or ms < outcome.ms:
            outcome.ms, outcome.setting, outcome.picture = ms, setting, picture


def race(engines: list[Engine], workload: Workload, rounds: int, frames: int) -> Row:
    row = {engine.name: Outcome() for engine in engines}
    for _ in range(rounds):
        for engine in engines:
            try:
                if not row[engine.name].problem:
                    take_turn(engine, workload, row[engine.name], frames)
            except Failure as failure:
                row[engine.name] = Outcome(problem=str(failure))
    return row


def arguments() -> argparse.Namespace:
    def row(text: str) -> str:
        if not re.fullmatch(r"(sponza|boxes)-[0-9]+(-post)?", text):
            raise ValueError
        return text

    def point(text: str) -> Vector:
        x, y, z = map(float, text.split(","))
        return x, y, z

    def count(text: str) -> int:
        if int(text) < 1:
            raise ValueError
        return int(text)

    def peers(text: str) -> list[str]:
        if not set(text.split(",")) <= PEERS.keys():
            raise ValueError
        return list(dict.fromkeys(text.split(",")))

    parser = argparse.ArgumentParser(prog="compare", description=__doc__)
    parser.add_argument("rows", nargs="*", type=row, default=ROWS, help="default: " + " ".join(ROWS))
    parser.add_argument("--sponza", type=Path, metavar="PATH", help="your copy of Sponza.gltf, or its folder")
    parser.add_argument("--peers", type=peers, default=list(PEERS), metavar=",".join(PEERS))
    parser.add_argument("--out", type=Path, default=ROOT / "build" / "peers", metavar="FOLDER",
                        help="for the page, the pictures and what is installed; default: build/peers")
    parser.add_argument("--lamina", type=Path, metavar="PROGRAM", help="default: this checkout's, built first")
    parser.add_argument("--rounds", type=count, default=2, help="default: 2")
    parser.add_argument("--frames", type=count, default=8, help="timed in each round; default: 8")
    parser.add_argument("--seed", type=int, default=1, help="places the lights")
    parser.add_argument("--eye", type=point, default=workloads.NAVE[0], help="in Sponza, as --eye=X,Y,Z")
    parser.add_argument("--target", type=point, default=workloads.NAVE[1])
    given = parser.parse_args()
    if given.sponza and given.sponza.is_dir():
        given.sponza /= "Sponza.gltf"
    if any(name.startswith("sponza") for name in given.rows) and not (given.sponza and given.sponza.is_file()):
        parser.error("--sponza must name Sponza.gltf, which is in Models/Sponza/glTF of "
                     "https://github.com/KhronosGroup/glTF-Sample-Assets")
    return given


def main() -> int:
    given = arguments()
    folder = given.out.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    sponza = (given.sponza or Path()).resolve()
    try:
        loads = [workloads.write(row, folder, sponza, (given.eye, given.target), given.seed) for row in given.rows]
    except (ValueError, KeyError, TypeError) as error:
        raise Failure(f"{sponza} is not Sponza as a .gltf file ({error!r})") from error

    lamina = Lamina(folder)
    if given.lamina:
        lamina.program = given.lamina.absolute()
    engines = [lamina, *(PEERS[name](folder) for name in given.peers)]
    versions = {engine.name: engine.install() for engine in engines}
    rows: dict[str, Row] = {}
    with software_display():
        driver = output_of(lamina.program, "info").splitlines()[0].partition(":")[2].strip()
        print(driver, results.line("ms a frame", list(versions)), sep="\n", flush=True)
        for workload in loads:
            rows[workload.name] = race(engines, workload, given.rounds, given.frames)
            print(results.row_text(workload.name, rows[workload.name]), flush=True)
            page = results.save(folder, versions, driver, rows)
    print(*results.summary(rows, list(versions)), f"Compare the pictures in {page}", sep="\n")
    return 1 if any(row[lamina.name].problem for row in rows.values()) else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, OSError, subprocess.CalledProcessError) as failure:
        sys.exit(f"compare: {failure}")
