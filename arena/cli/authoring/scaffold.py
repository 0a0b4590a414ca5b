"""Writes a new game from the template."""

from pathlib import Path
from string import Template

from arena.cli.authoring.names import module_for

_TEMPLATE = Path(__file__).with_name("template")
_SUFFIX = "-tpl"


def write(name: str, folder: Path) -> None:
    package = module_for(name)
    title = " ".join(word.capitalize() for word in name.split("-"))
    folder.mkdir()
    for source in _TEMPLATE.rglob(f"*{_SUFFIX}"):
        path = source.relative_to(_TEMPLATE).as_posix().removesuffix(_SUFFIX)
        target = folder / path.replace("package/", f"{package}/")
        target.parent.mkdir(parents=True, exist_ok=True)
        text = Template(source.read_text("utf-8"))
        target.write_text(text.substitute(name=name, package=package, title=title), "utf-8")
