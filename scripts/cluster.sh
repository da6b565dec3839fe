#!/usr/bin/env bash
# Runs the GNU parallel and Spark recipes of docs/large-corpora.md on this machine.
# Each must give the bytes of a single process, and fail on a bad sentence.
# MODEL, which needs a tokeniser, is the built-in one unless it is set.
set -euo pipefail
cd "$(dirname "$0")/.."
export PATH="$PWD:$PATH" SPARK_LOCAL_IP=127.0.0.1
model=${MODEL:-en}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

copies() { awk -v name="$1" -v n="$2" '{ line[NR] = $0 }
	END { for (c = 1; c <= n; c++) for (i = 1; i <= NR; i++) print line[i] (line[i] ~ /^# sent_id/ ? name c : "") }' examples/sample.conllu; }
mkdir -p "$work"/{in,text}/{below,_part}
copies a 300 | gzip > "$work/in/a.conllu.gz"
# Spark's splits fall among these blank lines.
copies b 300 | awk '1; !NF { for (i = 0; i < 301; i++) print "" }' > "$work/in/b.conllu"
{ echo '# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC'; copies e 100; } > "$work/in/below/e [1].conllu"
copies f 100 | grep -v '^#' > "$work/in/_part/_f.conllu"
ln -s below "$work/in/latest"
sed -n 's/^# text = //p' examples/sample.conllu > "$work/lines"
for name in a.txt below/a.txt _part/_b.txt 'c d.txt'; do cp "$work/lines" "$work/text/$name"; done
gzip "$work/text/a.txt"
awk '{ for (c = 1; c <= 500; c++) printf "{\"id\":%d,\"text\":\"%s\"}\n", c, $0 }' "$work/lines" > "$work/records.jsonl"
# Each document starts with enough text to show its language, and ends with too little.
german='Die Kinder sind gestern mit dem Zug nach Hause gefahren, weil es den ganzen Tag geregnet hat.'
english='The children went home by train yesterday, because it had been raining for the whole day.'
mkdir "$work/languages"
for _ in $(seq 20); do
	printf '{"text":"%s %s Ja. Gut. So. Aha."}\n' "$german" "$german" "$english" "$english"
done | conllu-parse -m en --from jsonl --tokenize-only > "$work/languages/a.conllu"
echo "$german $german" | conllu-parse -m de --from text --tokenize-only | grep -v '^#' > "$work/languages/b.conllu"
{ copies c 200; printf '1\tcaf\351\t_\t_\t_\t_\t_\t_\t_\t_\n\n'; copies d 200; } > "$work/bad.conllu"

with_parallel() {
	gzip -dcf "$@" | parallel --will-cite --pipe --recend '\n\n' --block 100k --keep-order --halt now,fail=1 conllu-parse -m "$model" -j 1
}
with_spark() {
	rm -rf "$work/out"
	spark-submit --master 'local[2]' --conf spark.ui.enabled=false --conf spark.log.level=WARN --conf spark.sql.files.maxPartitionBytes=20011 \
		examples/spark_parse.py "$1" "$work/out" 5 "${program:-conllu-parse}" -m "$model" "${@:2}" >&2 && cat "$work"/out/part-*
}
must_match() {
	"$@" > "$work/shared"
	conllu-parse -m "$model" "${@:2}" | cmp - "$work/shared"
}
must_refuse() {
	if "$1" "$work/bad.conllu" > /dev/null 2> "$work/log" || ! grep -q 'not UTF-8' "$work/log"; then
		echo "$1 did not fail on a bad sentence" >&2
		exit 1
	fi
}

must_match with_parallel "$work"/in/*.conllu*
must_refuse with_parallel
must_match with_spark "$work/in"
must_match with_spark "$work/text" --from text
must_match with_spark "$work/records.jsonl" --from jsonl --to jsonl
model=auto must_match with_spark "$work/languages"
must_refuse with_spark

printf '#!/bin/sh\nconllu-parse "$@" | sed 1,20d\n' > "$work/lossy"
chmod +x "$work/lossy"
if program=$work/lossy with_spark "$work/in/a.conllu.gz" > /dev/null 2> "$work/log" || ! grep -q 'were written' "$work/log" || [ -e "$work/out/_SUCCESS" ]; then
	echo "Spark did not notice lost sentences" >&2
	exit 1
fi
echo "GNU parallel and Spark give the same bytes as one process, and fail on a bad sentence; Spark fails on a lost one"
