package segment

import (
	"slices"
	"strings"
	"testing"
)

// blocksOf writes a text with " ¶ " between its blocks, and a space for any other line end.
func blocksOf(s *Segmenter, text string) string {
	var blocks []string
	s.findLines(text)
	for first, end := 0, 0; first < len(s.lines); first = end {
		end = s.blockEnd(first)
		blocks = append(blocks, strings.Join(strings.Fields(text[s.lines[first].start:s.lines[end-1].end()]), " "))
	}
	return strings.Join(blocks, " ¶ ")
}

// In these cases "¶" is a line end between blocks, and "/" one inside a block.
func TestBlocks(t *testing.T) {
	english, japanese := trained(t, "english"), trained(t, "japanese")
	for m, cases := range map[*Model][]string{
		speaking(english, "en"): {
			"Winter timetable ¶ Boats leave the harbour every hour from nine until dusk",
			"Winter timetable for all ferries to Skye ¶ The first one leaves at nine",
			"Winter timetable for all ferries to Skye ¶ Tickets cost ten pounds.",
			"Winter ferries to Skye ¶ Lind rows at nine.",
			"Winter ferries to Skye / Lind rows at nine",
			"WINTER TIMETABLE FOR ALL FERRIES TO SKYE ¶ Lind rows at nine",
			"CHAPTER I. ¶ The Arrival of the Ferry",
			"The captain met our friend Anna / Lind on the pier last night.",
			"We met the / Captain on the pier, and talked with him for an hour.",
			"We met Dr. / Moss on the pier, and talked with him for an hour.",
			"We met Ann, / Bob and Cy on the pier, and talked with them for an hour.",
			"We met / her on the pier, and talked with her for an hour.",
			"We left. / The boat stayed on the pier, and nobody came for an hour.",
			"The boat was late, and so we walked back to town. / Winter timetable ¶ Boats leave the harbour every hour.",
			"the boat was late and so we walked all the way back / to town ¶ The ferry left the harbour an hour after dusk",
			"# Ferries and all that goes with them ¶ run daily",
			"we typed ¶ ``` ¶ go test ¶ ``` ¶ | a | b | ¶ and then ¶ ----- ¶ nothing",
			"we need ¶ • rope ¶ • a lamp that burns / all night ¶ • oars",
			"We need for the long trip: ¶ - rope",
			"We packed all these things today ¶ - rope ¶ - oars",
			"1) open the box, ¶ 2) take the rope and ¶ 3) go",
			"We did it in this very order. ¶ 1. Open the box",
			"The boat was late as it always is / - or so they say - and we walked.",
			"Are you coming with us to the pier? / — asked the captain, turning.",
			"The ferry was launched on the / 3. May, and sank before a year had passed.",
			"The ferry was launched by Captain Ann / B. Lind and her good friend Captain Bo / C. Moss.",
			"We rowed out to the island with Anna / Lind, who knew the way better than we / did, and who had brought a lamp, a rope, two oars and some bread along with her.",
			"Winter timetable ¶ 1.1",
			"12 ¶ 345 ¶ 678",
			"We did all of these things on that day ¶ 1. open the box with the rope and all / the lamps that we had ¶ 2. row home",
			"The boat was late as it always is, or so / - they say - and so we walked all the way / home and did not stop until it was dark / - and cold.",
			"שעות פתיחה ¶ המוזיאון נפתח בשעה תשע",
			"אתמול בערב הלכנו עם / החברים לסרט ואחר כך חזרנו.",
			"სამუშაო საათები ¶ მუზეუმი დილის ცხრა საათზე იხსნება.",
		},
		speaking(japanese, "ja"): {
			"開館時間 ¶ 図書館は毎日九時に開きます。",
			"私は図書 / 館で毎日たくさんの本を読みます。",
			"私は / 図書館で毎日たくさんの本を読みます。",
			"新しいプロ / ジェクトを来週から始めます。",
			"朝、先生 / 図書館で毎日たくさんの本を読みます。",
			"一、本を読む ¶ 二、魚を食べる",
		},
	} {
		for _, c := range cases {
			text := strings.NewReplacer(" ¶ ", "\n", " / ", "\r\n  ").Replace(c)
			if got, want := blocksOf(m.NewSegmenter(), text), strings.ReplaceAll(c, " / ", " "); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		}
	}
}

func TestLineEnds(t *testing.T) {
	const text = "Winter timetable\nThe ferry leaves the har-\nbour at nine. We row\u2028home.\n\nthen we sleep"
	for name, want := range map[string]string{
		"auto":     "Winter timetable ¶ The ferry leaves the harbour at nine . ¶ We row home . ¶ then we sleep",
		"space":    "Winter timetable The ferry leaves the har - bour at nine . ¶ We row home . then we sleep",
		"sentence": "Winter timetable ¶ The ferry leaves the har - ¶ bour at nine . ¶ We row ¶ home . ¶ then we sleep",
	} {
		s := trained(t, "english").NewSegmenter()
		if err := s.LineEnds.Set(name); err != nil || s.LineEnds.String() != name {
			t.Fatalf("%s became %s: %v", name, s.LineEnds, err)
		}
		expectOf(t, s, Running, text, want, strings.Replace(text, "\n\n", "\u0085\n", 1), want)
	}
	if new(LineEnds).Set("never") == nil {
		t.Error("an unknown name was taken")
	}
}

func TestBrokenWords(t *testing.T) {
	english := trained(t, "english")
	for language, cases := range map[string]map[string]string{
		"en": {
			"the har-\nbour":         "the harbour",
			"the com-\r\n  mittee":   "the committee",
			"the com-\r\r\nmittee":   "the committee",
			"THE COM-\nMITTEE":       "THE COMMITTEE",
			"the com\u00ad\nmittee":  "the committee",
			"the well¬\nknown":       "the wellknown",
			"on week-\n\fdays":       "on weekdays",
			"a well-\nknown boat":    "a well-known boat",
			"in Baden-\nBaden":       "in Baden-Baden",
			"an anti-\nViking":       "an anti-Viking",
			"an EU-\nwide":           "an EU-wide",
			"an e-\nmail":            "an e-mail",
			"to re-\nenter":          "to re-enter",
			"a zig-\nzig":            "a zig-zig",
			"with COVID-\n19":        "with COVID-19",
			"pre-\nand postwar":      "pre- and postwar",
			"we left -\nthey stayed": "we left - they stayed",
			"the 東\n京 boat":          "the 東京 boat",
		},
		"de": {"a well-\nknown boat": "a wellknown boat", "a boat-of-\nthe-sea": "a boat-of-the-sea"},
	} {
		s := speaking(english, language).NewSegmenter()
		for text, want := range cases {
			s.findLines(text)
			s.joinLines(text, s.lines, 0)
			if got := s.reading.respell(text, 0); got != want {
				t.Errorf("%s: %q is read as %q, not %q", language, text, got, want)
			}
		}
	}
}

func TestABrokenWordKeepsItsSpanAndItsHyphen(t *testing.T) {
	const text = " The har-\n bour’s well-\nknown cap-\ntain left"
	var got []string
	for _, token := range trained(t, "english").NewSegmenter().Append(nil, text, Running, 0) {
		got = append(got, strings.Join(append([]string{text[token.Start:token.End], token.Form(text), token.Joined}, token.Words...), "|"))
	}
	want := []string{
		"The|The|", "har-\n bour’s|har-bour’s|harbour’s|harbour|’s", "well|well|", "-|-|", "known|known|", "cap-\ntain|cap-tain|captain", "left|left|",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTokensAreFoundInTheModelsSpellingAndKeepTheirOwn(t *testing.T) {
	hebrew := trainFor(t, "he", strings.Repeat("הילד=ה+ילד ראה הבית=ה+בית|.\nהספר=ה+ספר נפל|.\n", 4), nil, "")
	expect(t, hebrew, Running, "הַיֶּלֶד רָאָה", "הַ+יֶּלֶד רָאָה")
	japanese := trainFor(t, "ja", strings.Repeat("パン|ダンス|を|見る|。\nガス|パン|を|見る|。\n", 4), nil, "")
	expect(t, japanese, Running, "ｶﾞｽﾊﾟﾝﾀﾞﾝｽを見る", "ｶﾞｽ ﾊﾟﾝ ﾀﾞﾝｽ を 見る")
	serbian := trainFor(t, "sr", strings.Repeat("Ljudi vole more|.\nOni vole npr. Split|.\n", 4), nil, "")
	expect(t, serbian, Running, "Људи воле нпр. Љубљану.", "Људи воле нпр. Љубљану .")
}

func TestCutPrefersABlockAndPartsNoBrokenWord(t *testing.T) {
	s := trained(t, "english").NewSegmenter()
	for repeated, wantNext := range map[string]string{"1. Row home. Then rest\n": "1. Row", "bour har-\n": "har-"} {
		text := strings.Repeat(repeated, 3*Lookahead/len(repeated))
		for from := Lookahead; from < Lookahead+len(repeated); from++ {
			if at := s.Cut(text, from); at < from || at >= from+len(repeated) || !strings.HasPrefix(text[at:], wantNext) {
				t.Errorf("%q: from %d, cut at %d", repeated, from, at)
			}
		}
	}
}
