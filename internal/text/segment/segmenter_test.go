package segment

import (
	"slices"
	"strings"
	"testing"
)

func TestEnglish(t *testing.T) {
	expect(t, trained(t, "english"), Running,
		"The baker's cat won't eat. It hasn’t moved.", "The baker+'s cat wo+n't eat . ¶ It has+n’t moved .",
		"DON'T pay $12.75, he said.", "DO+N'T pay $ 12.75 , he said .",
		"Prof. K. Lind rows, e.g. Mondays (see Fig. 4). She moved to the U.S. Her boat sank.",
		"Prof. K. Lind rows , e.g. Mondays ( see Fig. 4 ) . ¶ She moved to the U.S. ¶ Her boat sank .",
		"It took 20 ms. The cook ran down Mill St. Her dog met Ms. Lind.", "It took 20 ms. ¶ The cook ran down Mill St. ¶ Her dog met Ms. Lind .",
		"See Moss et al. (2019) on boats.", "See Moss et al. ( 2019 ) on boats .",
		"“Is it late?” Ann asked. “No.” She left.", "“ Is it late ? ” Ann asked . ¶ “ No . ” ¶ She left .",
		"The town grew.[1][2] Then it shrank.", "The town grew . [ 1 ] [ 2 ] ¶ Then it shrank .",
		"1. Open the box.", "1 . Open the box .",
		"We won!🎉 The crew sang.", "We won ! 🎉 ¶ The crew sang .",
		"They sell 'em in 東京—or 'so' we hear.", "They sell 'em in 東京 — or ' so ' we hear .",
		"The ferry has\r\nleft.\fThe pier\x1f is empty.\x1a", "The ferry has left . ¶ The pier is empty .",
		"She didn&#39;t say &quot;no&quot;.", "She did+n&#39;t say &quot; no &quot; .",
		"The cafe\u0301's door \u200b o\u00adpened.", "The cafe\u0301+'s door o\u00adpened .",
		" \u200b\n", "",
	)
}

func TestExpansionsThatAreNoSubstrings(t *testing.T) {
	expect(t, trained(t, "spanish"), Running,
		"Al salir del bar.", "A+el salir de+el bar .",
		"VAMOS AL MAR", "VAMOS A+EL MAR",
		"El Sr. Gil tiene 30 000 libros.", "El Sr. Gil tiene 30_000 libros .",
		"Tiene 30\n000 libros.", "Tiene 30_000 libros .",
	)
}

func TestWhatALanguageLists(t *testing.T) {
	french := trainOn(t, treebank(strings.Repeat("Le porte-avions est parti et les marins|, des amis|, sont ici|.\n", 6)))
	expect(t, french, Running,
		"Où, demanda-t-il, va-t-on ?", "Où , demanda -t-il , va -t-on ?",
		"Venez-vous au rendez-vous ce jour-là avec celle-ci ?", "Venez -vous au rendez-vous ce jour -là avec celle-ci ?")
	german := trainOn(t, treebank(strings.Repeat("Der Hund ist nicht hier und bellt|. 12 Leute warten ca. 5 Min. auf Dr. Berg|.\n", 6)))
	expect(t, german, Running,
		"Er wohnt in der Hauptstr. 5 in Bonn.", "Er wohnt in der Hauptstr. 5 in Bonn .",
		"Gibt's nicht.", "Gibt 's nicht .")
}

func TestScriptsWithoutSpaces(t *testing.T) {
	cases := []string{
		"先生は公園で新聞を読みます。犬は学校に行きました。", "先生 は 公園 で 新聞 を 読み ます 。 ¶ 犬 は 学校 に 行き まし た 。",
		"「猫は魚を食べます。」と私は\n読みました。", "「 猫 は 魚 を 食べ ます 。 」 と 私 は 読み まし た 。",
		"私は図書\n館に行きます。", "私 は 図書館 に 行き ます 。",
	}
	expect(t, trained(t, "japanese"), Running, cases...)
	withoutSpaceAfter := strings.ReplaceAll(read(t, "japanese.txt"), "|", " ")
	expect(t, trainOn(t, treebank(withoutSpaceAfter)), Running, cases...)
}

func TestSpacesInsideWords(t *testing.T) {
	expect(t, trained(t, "vietnamese"), Running,
		"Giáo viên thích thành phố, học sinh thích thư viện. Tôi đọc sách.",
		"Giáo_viên thích thành_phố , học_sinh thích thư_viện . ¶ Tôi đọc sách .")
}

func TestVietnameseWithoutDiacritics(t *testing.T) {
	expect(t, trainFor(t, "vi", read(t, "vietnamese.txt"), nil, ""), Running,
		"Giao vien thich thanh pho, hoc sinh thich thu vien.", "Giao_vien thich thanh_pho , hoc_sinh thich thu_vien .",
		"học\nsinh thích thư viện", "học_sinh thích thư_viện")
}

func TestTokensCutInsideLetters(t *testing.T) {
	m := trainOn(t, treebank(strings.Repeat("We do|n't row|.\nThey did|n't sail|.\nShe is|n't here|.\nHe was|n't late|.\n", 3)))
	expect(t, m, Running, "We haven't sailed.", "We have n't sailed .")
	expect(t, m, Spaced, "We haven't sailed", "We haven't sailed")
}

func TestModes(t *testing.T) {
	m := trained(t, "english")
	expect(t, m, Line, "Boats leave hourly. They don't wait.", "Boats leave hourly . They do+n't wait .")
	expect(t, m, Spaced, "Boats (all) leave hourly. They don't  wait :-)x", "Boats (all) leave hourly. They do+n't wait :-)x")
}

func TestExpand(t *testing.T) {
	s := trained(t, "english").NewSegmenter()
	for form, want := range map[string][]string{
		"didn't": {"did", "n't"}, "didnʼt": {"did", "nʼt"}, "Baker’s": {"Baker", "’s"},
		"the": nil, "harbours": nil, "'s": nil, "": nil, "we didn't": nil,
	} {
		if got := s.Expand(form); !slices.Equal(got, want) {
			t.Errorf("Expand(%q) = %q, not %q", form, got, want)
		}
	}
}

func TestATypoThatIsMostlyAWordIsNotLearned(t *testing.T) {
	text := treebank(strings.Repeat("We saw its mast|.\nWe like its sail|.\nWe know its crew|.\nSo its=it+s late|.\nWe dont=do+nt row|.\n", 8))
	text = strings.NewReplacer("\ts\t_\t_\t_\t_", "\ts\t_\t_\t_\tTypo=Yes", "\tnt\t_\t_\t_\t_", "\tnt\t_\t_\t_\tTypo=Yes").Replace(text)
	expect(t, trainOn(t, text), Line, "So its late and we dont row.", "So its late and we do+nt row .")
}

func TestWordsOutliveLaterCalls(t *testing.T) {
	s := trained(t, "english").NewSegmenter()
	first := s.Expand("didn't")
	s.Append(nil, strings.Repeat("baker's ", 300), Running, 0)
	if !slices.Equal(first, []string{"did", "n't"}) {
		t.Errorf("the words became %q", first)
	}
}

func TestAForcedBreakPrefersPunctuation(t *testing.T) {
	const text = "we rowed to the pier in the rain, we walked to the town in the dark"
	got := show(text, trained(t, "english").NewSegmenter().Append(nil, text, Running, 12))
	if want := "we rowed to the pier in the rain , ¶ we walked to the town in the dark"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestCut(t *testing.T) {
	s := trained(t, "english").NewSegmenter()
	for _, c := range []struct{ name, repeated, wantNext string }{
		{"a sentence's end", "Dr. Moss rows to the U.S. every day. ", "Dr. Moss"},
		{"a token's end", "rowing ", "rowing "},
		{"a cluster's end", "e\u0301", "e\u0301"},
		{"white space", "\r\n", "\r\n"},
		{"bytes that are not UTF-8", "\xff\x80é", ""},
	} {
		text := strings.Repeat(c.repeated, 3*Lookahead/len(c.repeated))
		for from := Lookahead; from < Lookahead+len(c.repeated); from++ {
			at := s.Cut(text, from)
			if at < from || at >= from+Lookahead || !strings.HasPrefix(text[at:], c.wantNext) || text[at] == "é"[1] {
				t.Errorf("%s: from %d, cut at %d", c.name, from, at)
			}
			elsewhere := strings.Repeat("(", from-lookbehind) + text[from-lookbehind:from+Lookahead]
			if other := s.Cut(elsewhere, from); other != at {
				t.Errorf("%s: distant text moves the cut from %d to %d", c.name, at, other)
			}
		}
	}
}

func TestNoAllocationForEachToken(t *testing.T) {
	s := trained(t, "english", "japanese").NewSegmenter()
	text := strings.Repeat("The baker's cafe\u0301 isn't at www.example.org. 私は学校に行きます。 เด็กที่นี่ ", 50)
	tokens := s.Append(nil, text, Running, 0)
	if n := testing.AllocsPerRun(5, func() { tokens = s.Append(tokens[:0], text, Running, 0) }); n > 2 {
		t.Errorf("%v allocations for %d tokens", n, len(tokens))
	}
}

func BenchmarkAppend(b *testing.B) {
	s := speaking(trained(b, "english", "japanese"), "en").NewSegmenter()
	for name, repeated := range map[string]string{
		"english": "The baker's boat left the harbour at nine, and we waited on the pier. ", "japanese": "先生は毎日新聞を読みます。",
		"letters": "a", "marks": "\u0301", "stops": "a.", "quotes": `"`, "jamo": "\u1100", "flags": "🇳", "references": "&amp", "invisible": "\u200b",
		"headings": "Ferry times\n", "broken": "har-\n", "items": "1. ", "sections": "1.", "rules": "- ", "ligatures": "ﬁ", "kana": "ｶﾞ\n",
	} {
		text := strings.Repeat(repeated, 1<<20/len(repeated))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			var tokens []Token
			for b.Loop() {
				tokens = s.Append(tokens[:0], text, Running, 0)
			}
		})
	}
}

func TestWhatTheTreebankWritesAnotherWay(t *testing.T) {
	m := trainOn(t, treebank(strings.Repeat("Vi ser dr Berg|.\nHon sade \"|nej|\"|.\nDe fick rum 12|. Sedan gick de|.\nHan sade \"|rum 13|.|\" De gick|.\n", 6)))
	expect(t, m, Running,
		"Vi ser Dr. Berg.", "Vi ser Dr. Berg .",
		"II. Vi ser Berg.", "II . Vi ser Berg .",
		`Hon sade "rum 12." De gick.`, `Hon sade " rum 12 . " ¶ De gick .`)
}

func TestAbbreviationsFollowTheTreebankInPartingTheirStops(t *testing.T) {
	const text = "We met Prof. Lind."
	parted := trainOn(t, treebank(strings.Repeat("They sell approx|. ten boats|.\nWe saw Capt|. Moss|.\n", 4)))
	if !parted.has(stopsApart) {
		t.Error("the convention was not learned")
	}
	expect(t, parted, Running, text, "We met Prof . Lind .")
	expect(t, trainOn(t, treebank(strings.Repeat("They sell approx. ten boats|.\nWe saw Capt. Moss|.\n", 4))), Running, text, "We met Prof. Lind .")
}

func TestAnUnknownAbbreviationBeforeAHouseNumber(t *testing.T) {
	expect(t, trained(t, "english"), Running,
		"She lives at Hauptstr. 5, Bonn.", "She lives at Hauptstr. 5 , Bonn .",
		"She lives at Hauptstadt. 5 boats left.", "She lives at Hauptstadt . ¶ 5 boats left .")
}

func TestALongTextIsReadInPieces(t *testing.T) {
	const sentence, tokensEach = "We row home. ", 4
	s, sentences := trained(t, "english").NewSegmenter(), 2*longestPiece/len(sentence)
	if got := s.Append(nil, strings.Repeat(sentence, sentences), Running, 0); len(got) != tokensEach*sentences {
		t.Errorf("%d tokens in %d sentences", len(got), sentences)
	}
	if held := len(s.text.Cells); held > longestPiece+Lookahead {
		t.Errorf("%d characters were held at once", held)
	}
}
