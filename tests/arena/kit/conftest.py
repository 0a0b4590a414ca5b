import sys

import pytest

from arena.cli.authoring import scaffold
from arena.environment import Selection
from arena.kit import contents
from games import registry

CACHES = (registry._plug_ins, registry._working, registry._load, contents.plug_ins)


@pytest.fixture
def install(tmp_path, monkeypatch, settings):
    """Installs a package of new games, which have no open ladder, and gives their first folder.

    Unless it is `listed`, its record has only a pointer, as after `pip install --editable`.
    """
    settings.ARENA_OPEN_LADDERS = Selection(frozenset(["no-thanks"]), is_all_but=False)
    (packages := tmp_path / "packages").mkdir()
    monkeypatch.syspath_prepend(packages)
    modules = []

    def install(*names, listed=True, extra=None):
        for name in names:
            scaffold.write(name, tmp_path / name)
            (tmp_path / name / name).rename(packages / name)
        for path, data in (extra or {}).items():
            (packages / path).parent.mkdir(exist_ok=True)
            (packages / path).write_bytes(data)
        (info := packages / f"course_{names[0]}-2.0.dist-info").mkdir()
        (info / "METADATA").write_text(
            f"Name: Course_{names[0]}\nVersion: 2.0\nRequires-Dist: botarena>=1.2\n\nÜber alles"
        )
        points = "".join(f"{name} = {name}:GAME\n" for name in names)
        (info / "entry_points.txt").write_text(f"[botarena.games]\n{points}")
        files = [path for name in names for path in (packages / name).rglob("*") if path.is_file()]
        rows = [path.relative_to(packages) for path in files] if listed else ["course.pth"]
        (info / "RECORD").write_text("".join(f'"{row}",,\n' for row in rows))
        modules.extend(names)
        sys.path_importer_cache.clear()
        for cached in CACHES:
            cached.cache_clear()
        return packages / names[0]

    yield install
    for cached in CACHES:
        cached.cache_clear()
    for name in [name for name in sys.modules if name.partition(".")[0] in modules]:
        del sys.modules[name]
