import subprocess
import sys
from pathlib import Path

MODULE = Path(__file__).parents[2]
EXAMPLE = MODULE / "examples" / "verb_objects.py"


def test_the_manual_shows_the_example_in_under_fifteen_lines():
    source = EXAMPLE.read_text("utf-8")
    assert source in (MODULE / "docs" / "python.md").read_text("utf-8")
    assert len(source.splitlines()) < 15


def test_verbs_and_their_objects(tmp_path):
    (tmp_path / "news").mkdir()
    (tmp_path / "news" / "1.txt").write_text("She wrote a letter. They bought the house.")
    (tmp_path / "1.txt").write_bytes(b"\xef\xbb\xbfWe are writing\r\ntwo letters.\r\n")
    table = subprocess.run([sys.executable, EXAMPLE, tmp_path], capture_output=True, check=True)
    assert table.stdout.decode().splitlines() == ["2\twrite\tletter", "1\tbuy\thouse"]
