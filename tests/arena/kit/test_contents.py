"""What the wheels hold. tests/windows installs them."""

import io
import sys
import zipfile
from importlib import metadata

import grimp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from arena.cli.main import _MODULES
from arena.kit import contents


def names_in(wheel):
    return set(zipfile.ZipFile(io.BytesIO(wheel.data)).namelist())


def installed(wheel):
    archive = zipfile.ZipFile(io.BytesIO(wheel.data))
    (folder,) = {name.partition("/")[0] for name in archive.namelist() if ".dist-info" in name}
    return metadata.PathDistribution(zipfile.Path(archive, f"{folder}/"))


def test_it_has_all_that_the_local_commands_import_and_requires_nothing_of_the_server():
    graph = grimp.build_graph(
        "arena", "bots", "games", "sandbox", include_external_packages=True, cache_dir=None
    )
    files = names_in(contents.commands())
    modules = {
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in files
        if name.endswith(".py")
    }
    assert {f"arena.cli.{module}" for module in _MODULES} <= modules
    assert {module.rpartition(".")[0] for module in modules} - {""} <= modules
    imported = set().union(*map(graph.find_modules_directly_imported_by, modules & graph.modules))
    # A house bot imports its neighbour as an upload does.
    outside = imported - modules - sys.stdlib_module_names - {"features", "master"}
    providers = metadata.packages_distributions()
    needed = {canonicalize_name(providers.get(name, [name])[0]) for name in outside}
    required = {Requirement(each).name for each in installed(contents.commands()).requires}
    assert needed | {"pip"} == required
    package = installed(contents.commands())
    extra = {need.name for need in map(Requirement, package.requires) if need.marker}
    assert (package.metadata["Provides-Extra"], extra) == ("rl", {"gymnasium", "pettingzoo"})
    assert {"bots/house/no_thanks/expert/weights.npz", "games/menorah/rules.md"} <= files
    assert not [name for name in files if "migrations" in name or name.endswith((".html", ".pyc"))]


@pytest.mark.parametrize("listed", [True, False], ids=["installed", "editable"])
def test_a_plug_in_comes_whole_but_for_its_secret_bot_and_litter(install, listed):
    litter = ["huddle/.env", "huddle/__pycache__/rules.pyc", "huddle/house/expert.py"]
    bot = b"def act(view): return view.legal_actions[0]"
    install("huddle", listed=listed, extra=dict.fromkeys([*litter, "huddle/a, é.txt"], bot))
    (plug_in,) = contents.plug_ins()
    files, package = names_in(plug_in.wheel), installed(plug_in.wheel)
    assert {"huddle/rules.md", "huddle/house/guide.py", "huddle/a, é.txt"} <= files
    assert not files & {*litter, "course.pth"}
    assert {str(file) for file in package.files} == files
    name, version, _, _ = parse_wheel_filename(plug_in.wheel.filename)
    assert (name, str(version), version.public) == ("course-huddle", package.version, "2.0")
    assert package.requires == ["botarena>=1.2"]
    assert [point.name for point in package.entry_points] == ["huddle"]


def test_a_wheel_gets_a_new_version_when_a_file_changes_and_only_then(install):
    rules = install("huddle") / "rules.md"

    def built():
        contents.plug_ins.cache_clear()
        wheel = contents.plug_ins()[0].wheel
        return wheel.version, wheel.data

    first = built()
    rules.touch()
    assert built() == first
    rules.write_text("Mended")
    assert built()[0] != first[0]


def test_a_compiled_plug_in_is_left_out_since_it_would_stop_the_line_elsewhere(install, caplog):
    install("huddle", extra={"huddle/fast.cpython-311-x86_64-linux-gnu.so": b"\x7fELF"})
    assert contents.plug_ins() == []
    assert "leaves out Course_huddle" in caplog.text
