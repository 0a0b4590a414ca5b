import io
import zipfile

SOURCE = '''\
"""Café – naïve bot."""


def act(view):
    print("café")
    return "take" if view.card - view.pot <= 10 else "pass"
'''
CLEAN = SOURCE.encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """`files` maps names, or `ZipInfo`s, to contents."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def write_folder(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder
