import email
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def build(folder, kind, destination):
    program = [sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", destination]
    subprocess.run(program, cwd=folder, check=True)


def test_a_wheel_that_is_built_from_the_sdist_is_whole(tmp_path):
    build(PACKAGE, "sdist", tmp_path)
    with tarfile.open(*tmp_path.glob("*.tar.gz")) as sdist:
        sdist.extractall(tmp_path / "source", filter="data")
    build(*(tmp_path / "source").iterdir(), "wheel", tmp_path)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        wheel.extractall(tmp_path / "site")

    (info,) = (tmp_path / "site").glob("*.dist-info")
    metadata = email.message_from_string((info / "METADATA").read_text("utf-8"))
    assert "conllu_parse.Parser" in metadata.get_payload()
    names = metadata.get_all("License-File")
    licences = "".join((info / "licenses" / name).read_text("utf-8") for name in names)
    for holder in "The conllu-parse authors", "CC BY-SA", "spaGO", "Klaus Post":
        assert holder in licences

    command = tmp_path / "site" / "conllu_parse" / "bin" / "conllu-parse"
    command.chmod(0o755)  # pip does this, and zipfile does not
    assert b"\tgoat\tNOUN" in subprocess.check_output(
        [command, "--from", "text"], input=b"Two goats"
    )
