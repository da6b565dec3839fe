import pytest

from conllu_teacher.lexicon import ijekavian, main, rank_forms, unspaced_words


def test_forms_are_ranked_by_frequency_then_count_then_lemma():
    lemmas = {
        "aalst": "aalen",
        "Füße": "Fuß",
        "gehe": "gehen",
        "gingst": "gehen",
        "Zehen": "Zeh",
        "Zehs": "Zeh",
    }
    ranked = rank_forms(lemmas, {"gehe": 0.2, "füsse": 0.1}, {"zehen": 7, "füsse": 9}, "de")
    assert ranked == ["gehe", "Füße", "Zehen", "gingst", "Zehs", "aalst"]


def test_text_ranks_a_language_that_wordfreq_lacks(tmp_path):
    text, output = tmp_path / "text.txt", tmp_path / "gd.tsv"
    text.write_text("Taighean, bàtaichean, taighean.\n", encoding="utf-8")
    main(["gd", str(text), "-o", str(output), "--most-forms", "2"])
    assert output.read_text(encoding="utf-8") == "taighean\ttaigh\nbàtaichean\tbàta\n"


@pytest.mark.parametrize(
    ("language", "cause"), [("gd", "a text is needed"), ("la", "no openly"), ("th", "no openly")]
)
def test_refusals_name_the_cause(tmp_path, language, cause):
    with pytest.raises(SystemExit, match=cause):
        main([language, "-o", str(tmp_path / "list.tsv")])


def test_traditional_chinese_words_are_spelled_so():
    words = set(unspaced_words("zh-hant"))
    assert {"我們", "圖書館", "頭髮"} <= words
    assert not {"我们", "图书馆"} & words


def test_a_shared_verb_form_gets_the_croatian_infinitive():
    own = {"vidjela": "vidjeti", "donijela": "donijeti", "uzme": "uzeti"}
    found = ijekavian(own | {"vidiš": "videti", "donese": "doneti"})
    assert found == own | {"vidiš": "vidjeti", "donese": "donijeti"}
