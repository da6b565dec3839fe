#!/usr/bin/env bash
# Checks ./conllu-parse against the official udeval and udvalidate, and that only
# the parsed columns of any treebank change.
# Usage: validate.sh TREEBANKS [SPLIT...]   (default: test)
set -euo pipefail
treebanks=$1
splits=("${@:2}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for split in "${splits[@]:-test}"; do
	for file in "$treebanks"/*/*"$split".conllu*; do
		# A treebank's own `# lang` is kept under another key.
		./conllu-parse -m en --deps keep "$file" 2> /dev/null | sed '/^# lang = en$/d; s/^# input_lang /# lang /' > "$work/parsed"
		cmp <(zstdcat -f "$file" | cut -f 1-6,9-) <(cut -f 1-6,9- "$work/parsed")
		echo "only HEAD and DEPREL changed: $file"
	done
done

zstdcat -f "$treebanks"/en_ewt-2.16/*test.conllu* > "$work/gold"
awk 'BEGIN { FS = OFS = "\t" } $1 ~ /^[0-9]+$/ { $3 = $4 = $5 = $6 = $7 = $8 = "_" } 1' "$work/gold" > "$work/bare"
./conllu-parse --confidence --deps enhanced "$work/bare" > "$work/parsed"
udvalidate --lang en --level 2 "$work/parsed"

same_scores() {
	udeval --verbose "$work/gold" "$1" | awk 'NR > 2 { gsub(/\|/, " "); $1 = $1; print }' > "$work/official"
	./conllu-parse eval --all "$work/gold" "$1" | awk 'table { $1 = $1; print } $1 == "Measure" { table = 1 }' | diff - "$work/official"
	echo "eval equals udeval on $2:" $(awk '{ print $1, $4 }' "$work/official")
}
same_scores "$work/parsed" "the gold words"
# Other tokens and sentences: no range lines, hyphens cut out, and a break after each comma.
awk 'BEGIN { FS = OFS = "\t" }
	function word(form) { print ++n, form, "_\t_\t_\t_\t_\t_\t_\t_" }
	$1 ~ /^[0-9]+$/ { if (at = index(substr($2, 2), "-")) { word(substr($2, 1, at)); word(substr($2, at + 1)) } else word($2) }
	n && ($0 == "" || $2 == ",") { print ""; n = 0 }' "$work/gold" | ./conllu-parse --deps enhanced > "$work/recut"
same_scores "$work/recut" "other tokens"

# UD's rules on labels and tags. The validator reports each fault with its sentence's id.
./conllu-parse --fill all --deps enhanced "$work/bare" > "$work/filled"
udvalidate --lang en --level 3 --max-err 0 "$work/filled" > "$work/faults" 2>&1 || grep -q '^\*\*\* FAILED' "$work/faults"
faulty=$(awk '/^\[Line/ && $6 != "WARNING" && !seen[$4]++ { n++ } END { print n + 0 }' "$work/faults")
sentences=$(grep -c '^# sent_id' "$work/filled")
echo "$faulty of $sentences sentences fail at level 3"
[ $((200 * faulty)) -le "$sentences" ]

# From raw text, with enhanced graphs, nothing fails at level 3 and no label of DEPS is unknown.
sed -n 's/^# text = //p' "$work/gold" | ./conllu-parse -m en --from text --deps enhanced > "$work/raw"
udvalidate --lang en --max-err 0 "$work/raw" > "$work/faults" 2>&1 || grep -q '^\*\*\* FAILED' "$work/faults"
if grep -E '\[L[1-3] |unknown-edeprel' "$work/faults" | grep -v '\[L. WARNING '; then
	exit 1
fi
echo "the enhanced graphs of raw text are valid"
