import pytest
import torch
from toy import conllu, treebank

from conllu_teacher.__main__ import main
from conllu_teacher.vectors import vocabulary


def test_common_words_come_first_in_their_usual_case(tmp_path):
    text, listed = tmp_path / "text.conllu", tmp_path / "list.tsv"
    text.write_text(conllu(["Rare", "Oslo", "Oslo", "oslo", "Once", "The", *["the"] * 3]))
    listed.write_text("oslo\tOslo\n\nrare\trare\nnew\tnew\nlast\tlast\n")
    assert vocabulary([text], [listed], 4) == ["the", "Oslo", "Rare", "new"]


def test_each_word_has_its_own_row_whatever_the_order(folder, tmp_path):
    text, listed, output = (tmp_path / name for name in ("a.conllu", "a.tsv", "a.txt"))
    text.write_text(treebank(60))

    def distances(forms):
        listed.write_text("\n".join(forms))
        main(["vectors", *map(str, (folder / "teacher", text, "--lexicon", listed, "-o", output))])
        header, *lines = (line.split(" ") for line in output.read_text().splitlines())
        assert header == [str(len(lines)), "32"]
        rows = {word: torch.tensor(list(map(float, values))) for word, *values in lines}
        return [(rows["sees"] - rows[word]).norm().item() for word in ("paints", "Goat", "a_b_c")]

    verb, noun, _ = found = distances(["a b c", "unknown"])
    assert 0 < verb < noun
    assert distances(["unknown", "a b c"]) == pytest.approx(found, abs=0.02)


def test_too_few_words_and_a_lost_input_are_refused(folder, tmp_path):
    text = tmp_path / "a.conllu"
    text.write_text(treebank(1))
    command = ["vectors", str(folder / "teacher"), str(text), "-o"]
    with pytest.raises(SystemExit, match="two words or more"):
        main([*command, str(tmp_path / "a.txt")])
    with pytest.raises(SystemExit, match="overwrite"):
        main([*command, str(text)])
