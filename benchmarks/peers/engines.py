"""How each engine is installed and timed, and which of its settings are worth trying."""
import base64
import json
import shutil
import statistics
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path

from programs import Failure, answer_of_page, output_of
from workloads import SIZE, Json, Workload

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def install_packages(groups: str) -> None:
    subprocess.run([ROOT / "cmake" / "install-packages", groups], check=True)


def require_llvmpipe(driver: str) -> None:
    if "llvmpipe" not in driver:
        raise Failure(f"it ran on {driver}, and not on llvmpipe as the others do")


class Engine(ABC):
    name: str

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @abstractmethod
    def install(self) -> str:
        """Returns the version."""

    @abstractmethod
    def settings(self, workload: Workload) -> list[str]:
        """The fastest of these counts. Raises Failure if the engine cannot draw the workload."""

    @abstractmethod
    def time(self, workload: Workload, setting: str, frames: int, picture: Path) -> float:
        """The median ms of a frame. The picture is of the scene at rest."""


class Lamina(Engine):
    name = "lamina"
    like_the_peers = ["--size", f"{SIZE[0]}x{SIZE[1]}", "--env", "0.15", "--set", "shadows.cascades=1",
                      "--set", "shadows.size=2048", "--set", "shadows.filter=bilinear", "--set", "ssao.radius=0.5",
                      "--set", "tonemap.operator=aces"]
    program = ROOT / "build" / "lamina"

    def install(self) -> str:
        if self.program == Lamina.program:
            subprocess.run([ROOT / "run", "build"], check=True)
        return output_of(self.program, "--version").split()[-1]

    def settings(self, workload: Workload) -> list[str]:
        return ["forward", "deferred", "visibility"]

    def time(self, workload: Workload, setting: str, frames: int, picture: Path) -> float:
        given = [str(workload.gltf), *self.like_the_peers, "--pipeline", setting,
                 "--disable", "fxaa" if workload.post else "fxaa,ssao,bloom"]
        output_of(self.program, "render", *given, "-o", picture)
        output_of(self.program, "bench", *given, "--frames", str(frames), "--json", self.folder / "lamina.json")
        report = json.loads((self.folder / "lamina.json").read_text())
        require_llvmpipe(report["driver"])
        return float(report["runs"][0]["frame_ms"]["median"])


class InBrowser(Engine):
    """An npm package, which the script of the same name drives with WebGL 2."""
    package: str

    def install(self) -> str:
        install_packages("peers" if shutil.which("npm") else "peers npm")
        for file in ("package.json", "page.html", "page.js", f"{self.package}.js"):
            shutil.copy(HERE / file, self.folder)
        version = json.loads((HERE / "package.json").read_text())["dependencies"][self.package]
        installed = self.folder / "node_modules" / self.package / "package.json"
        if not installed.exists() or json.loads(installed.read_text())["version"] != version:
            output_of("npm", "install", "--prefix", self.folder, "--ignore-scripts", "--no-audit", "--no-fund",
                      "--no-package-lock")
        return str(version)

    def measure(self, workload: Workload, setting: str, frames: int) -> Json:
        """What page.js posts back."""
        answer: Json = answer_of_page(self.folder, {"script": f"./{self.package}.js", "url": workload.gltf.name,
                                                    "size": SIZE, "post": workload.post, "setting": setting,
                                                    "frames": frames})
        if "error" in answer:
            raise Failure(answer["error"])
        require_llvmpipe(answer["driver"])
        return answer

    def time(self, workload: Workload, setting: str, frames: int, picture: Path) -> float:
        answer = self.measure(workload, setting, frames)
        picture.write_bytes(base64.b64decode(answer["png"].partition(",")[2]))
        return float(statistics.median(answer["times"]))


class PlayCanvas(InBrowser):
    name, package = "PlayCanvas", "playcanvas"

    def settings(self, workload: Workload) -> list[str]:
        return ["clustered"]


class Three(InBrowser):
    name, package = "three.js", "three"

    def settings(self, workload: Workload) -> list[str]:
        # The classic renderer tries every light at every pixel, which loses at 64 already, and has no SSAO.
        classic = ["classic", "classic pre-pass"] if workload.lights < 64 and not workload.post else []
        if workload.lights == 0:
            return classic or ["clustered"]
        # Filling the grid costs more than using it, the more so the more lights there are.
        grids = ["128x48", "64x24" if workload.lights <= 64 else "192x48"]
        return classic + [f"clustered {grid} pre-pass" for grid in grids]


class Filament(Engine):
    name = "Filament"
    most_lights = 256

    def install(self) -> str:
        install_packages("build peers")
        libraries = ["filament", *(f"filament_{part}" for part in ("backend", "gltfio", "gltfio_core", "utils")), "stb"]
        output_of("g++", f"@{HERE / 'compile_flags.txt'}", HERE / "filament.cpp", "-o", self.folder / "filament",
                  *(f"-l{library}" for library in libraries))
        return output_of("dpkg-query", "--show", "--showformat=${Version}", "libfilament-dev").split("+")[0]

    def settings(self, workload: Workload) -> list[str]:
        if workload.lights > self.most_lights:
            raise Failure(f"it drops lights beyond {self.most_lights}")
        return ["rgba16f", "r11g11b10f"]

    def time(self, workload: Workload, setting: str, frames: int, picture: Path) -> float:
        # Filament does not work with this extension of Mesa's.
        output = output_of(self.folder / "filament", workload.merged, picture, *map(str, SIZE), str(frames),
                           "post" if workload.post else "plain", setting,
                           MESA_EXTENSION_OVERRIDE="-GL_EXT_shader_framebuffer_fetch")
        return statistics.median(float(line.split()[1]) for line in output.splitlines() if line.startswith("frame "))
