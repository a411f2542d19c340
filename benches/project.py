#!/usr/bin/env python3
"""Times the questions about a whole project, in a generated repository of 100,000 assets."""

import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import harness
from growth import PREAMBLE
from harness import MB, BenchError, Job, Timing, Tools, Word, figure
from scripts import OBJECT, guid, source

ASSETS = 100_000
MOST_BYTES = 500 * MB
MOST_GROWTH = 12
# What an area of the project has. The last fifth of its prefabs is in no scene, and so that of
# its materials and textures is unused too. Its scene is in the build.
TEXTURES, MATERIALS, PREFABS, SCRIPTS = 40, 20, 20, 19
AREA = TEXTURES + MATERIALS + PREFABS + SCRIPTS + 1
PLACED = PREFABS * 4 // 5
EDITED = 8

PLATFORM = """\
  - serializedVersion: 3
    buildTarget: {}
    maxTextureSize: 2048
    resizeAlgorithm: 0
    textureFormat: -1
    textureCompression: 1
    compressionQuality: 50
    crunchedCompression: 0
    allowsAlphaSplitting: 0
    overridden: 0
"""
TEXTURE_IMPORTER = "TextureImporter:\n  spriteMode: 0\n  platformSettings:\n" + "".join(
    map(PLATFORM.format, ["DefaultTexturePlatform", "Standalone", "Android", "iPhone", "WebGL"])
)
MATERIAL = """\
--- !u!21 &2100000
Material:
  m_Name: Material
  m_Shader: {{fileID: 46, guid: 0000000000000000f000000000000000, type: 0}}
  m_SavedProperties:
    m_TexEnvs:
    - _MainTex:
        m_Texture: {{fileID: 2800000, guid: {}, type: 3}}
    - _BumpMap:
        m_Texture: {{fileID: 2800000, guid: {}, type: 3}}
    m_Floats:
""" + "".join(f"    - _Value{at}: 0.5\n" for at in range(60))
INSTANCE = """\
--- !u!1001 &{id}
PrefabInstance:
  m_Modification:
    m_TransformParent: {{fileID: 0}}
    m_Modifications:
    - target: {{fileID: 12, guid: {guid}, type: 3}}
      propertyPath: m_LocalPosition.y
      value: {id}
      objectReference: {{fileID: 0}}
  m_SourcePrefab: {{fileID: 100100000, guid: {guid}, type: 3}}
"""


@dataclass(frozen=True)
class Repository:
    root: Path
    areas: int

    def git(self, *words: Word) -> None:
        settings = ["user.name=bench", "user.email=bench@example.com", "gc.auto=0"]
        flags = [word for setting in settings for word in ("-c", setting)]
        harness.output("git", "-C", self.root, *flags, *words)

    def asset(self, area: int, name: str) -> Path:
        return self.root / f"Assets/Area{area}" / name


def prefab(first: int, at: int) -> str:
    """A root with seven children. `first` is the number of the area's first asset."""
    script = first + TEXTURES + MATERIALS + PREFABS + at % SCRIPTS
    objects = [OBJECT.format(id=id, guid=guid(script), number=script) for id in range(1, 9)]
    children = "".join(f"\n  - {{fileID: {id}2}}" for id in range(2, 9))
    material = f"  material: {{fileID: 2100000, guid: {guid(first + TEXTURES + at)}, type: 2}}\n"
    root = objects[0].replace("m_Children: []", f"m_Children:{children}") + material
    rest = "".join(objects[1:]).replace("m_Father: {fileID: 0}", "m_Father: {fileID: 12}")
    return PREAMBLE + root + rest


def write_area(repository: Repository, area: int) -> None:
    first = area * AREA
    files = [(f"Texture{at}.png", "\0" * 2000) for at in range(TEXTURES)]
    for at in range(MATERIALS):
        textures = guid(first + 2 * at), guid(first + 2 * at + 1)
        files.append((f"Material{at}.mat", PREAMBLE + MATERIAL.format(*textures)))
    sources = [guid(first + len(files) + at) for at in range(PLACED)]
    files += [(f"Prefab{at}.prefab", prefab(first, at)) for at in range(PREFABS)]
    scripts = range(first + len(files), first + len(files) + SCRIPTS)
    files += [(f"Script{number}.cs", source(number)) for number in scripts]
    instances = (INSTANCE.format(id=1000 + at, guid=sources[at % PLACED]) for at in range(200))
    files.append(("Scene.unity", PREAMBLE + "".join(instances)))
    repository.asset(area, "").mkdir(parents=True)
    for number, (name, content) in enumerate(files, first):
        importer = TEXTURE_IMPORTER if name.endswith(".png") else "DefaultImporter:\n"
        meta = f"fileFormatVersion: 2\nguid: {guid(number)}\n{importer}  assetBundleName: \n"
        repository.asset(area, name).write_text(content)
        repository.asset(area, f"{name}.meta").write_text(meta)


def write(root: Path, assets: int) -> Repository:
    """The last commit touches ten files: it edits prefabs, and deletes a material in use."""
    harness.note(f"generating {assets:,} assets")
    repository = Repository(root, max(assets // AREA, EDITED))
    scenes = ""
    for area in range(repository.areas):
        write_area(repository, area)
        path, own = f"Assets/Area{area}/Scene.unity", guid(area * AREA + AREA - 1)
        scenes += f"  - enabled: 1\n    path: {path}\n    guid: {own}\n"
    for name, content in {
        "Packages/manifest.json": '{"dependencies": {"com.example.absent": "1.0.0"}}',
        "ProjectSettings/EditorBuildSettings.asset": (
            f"{PREAMBLE}--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes:\n{scenes}"
        ),
    }.items():
        (root / name).parent.mkdir()
        (root / name).write_text(content)
    repository.git("init", "-q")
    repository.git("-c", "core.bigFileThreshold=1", "add", "-A")
    repository.git("commit", "-qm", "Add the game")
    for area in range(EDITED):
        file = repository.asset(area, "Prefab0.prefab")
        file.write_text(file.read_text().replace("m_Layer: 0", "m_Layer: 4", 1))
    for name in ("Material1.mat", "Material1.mat.meta"):
        repository.asset(0, name).unlink()
    repository.git("commit", "-qam", "Edit ten files")
    repository.git("repack", "-adfq")
    os.sync()
    return repository


def checked_jobs(program: Path, repository: Repository) -> dict[str, Job]:
    root, scene = repository.root, repository.asset(0, "Scene.unity")
    jobs = {
        "unused": Job([program, "unused", root / "Assets", "--format=json"]),
        "rg -c guid": Job(["rg", "-c", "guid", root / "Assets", root / "ProjectSettings"]),
        "diff --rev": Job(
            [program, "diff", "--rev=HEAD~..HEAD", "--format=json", "--project", root], exits=(1,)
        ),
        "hierarchy": Job([program, "hierarchy", scene]),
        "check --since": Job(
            [program, "check", root, "--since=HEAD~", "--format=json"], exits=(1,)
        ),
        "check": Job([program, "check", root, "--format=json"]),
    }

    def expect(name: str, key: str, field: str, expected: list[str]) -> None:
        job = jobs[name]
        records = json.loads(harness.output(*job.command, exits=job.exits))[key]
        if sorted(record[field] for record in records) != sorted(expected):
            raise BenchError(f"`{name}` gives the wrong {key}")

    spare = range(PLACED, PREFABS)
    names = [f"Prefab{at}.prefab" for at in spare] + [f"Material{at}.mat" for at in spare]
    names += [f"Texture{at}.png" for at in range(2 * PLACED, TEXTURES)]
    unused = [f"Assets/Area{area}/{name}" for area in range(repository.areas) for name in names]
    expect("unused", "assets", "file", unused + [f"Assets/Area0/Texture{at}.png" for at in (2, 3)])
    edited = [f"Assets/Area{area}/Prefab0.prefab" for area in range(EDITED)]
    expect("diff --rev", "changes", "file", [*edited, "Assets/Area0/Material1.mat"])
    expect("hierarchy", "roots", "name", [f"Prefab{at % PLACED}" for at in range(200)])
    expect("check --since", "findings", "severity", ["error"])
    expect("check", "findings", "severity", ["warning"])
    return jobs


def measure(program: Path, assets: int, rounds: int) -> dict[str, Timing]:
    with harness.scratch() as folder:
        jobs = checked_jobs(program, write(folder, assets))
        return dict(zip(jobs, harness.race(rounds, *jobs.values()), strict=True))


def main() -> int:
    parser = harness.timing_options(__doc__)
    parser.add_argument("--assets", type=harness.positive, default=ASSETS, help="how many")
    options = parser.parse_args()
    if not shutil.which("rg"):
        raise BenchError("`rg` is not on the PATH; install ripgrep")
    # No scene is generated by the example.
    options.scenes_binary = options.scenes_binary or options.binary
    program = Tools.build(options).sceneskim
    small, large = (measure(program, int(options.assets / by), options.rounds) for by in (10, 1))
    rows = []
    for name, other, most in (
        ("unused", "rg -c guid", 3.0),
        ("diff --rev", "hierarchy", 3.0),
        ("check --since", "check", 1.5),
    ):
        own = large[name]
        ratio, growth = own.seconds / large[other].seconds, own.seconds / small[name].seconds
        fits = name != "unused" or own.peak_bytes <= MOST_BYTES
        is_met = ratio <= most and growth <= MOST_GROWTH and fits
        figures = map(figure, (own.seconds, ratio, growth, own.peak_bytes / MB))
        rows.append([name, f"≤ {most:g} × {other}", *figures, "yes" if is_met else "NO"])
    print(harness.conditions(options), end="\n\n")
    print(harness.table(["Command", "Target", "s", "Ratio", "Growth", "MB", "Met"], *rows))
    return int(any(row[-1] == "NO" for row in rows))


if __name__ == "__main__":
    harness.run(main)
