#!/usr/bin/env bash
# Runs the GNU parallel and Spark recipes of docs/large-corpora.md on this machine.
# Each must give the bytes of a single process, and fail on a bad sentence.
set -euo pipefail
cd "$(dirname "$0")/.."
export PATH="$PWD:$PATH" SPARK_LOCAL_IP=127.0.0.1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

copies() { awk -v name="$1" -v n="$2" '{ line[NR] = $0 }
	END { for (c = 1; c <= n; c++) for (i = 1; i <= NR; i++) print line[i] (line[i] ~ /^# sent_id/ ? name c : "") }' examples/sample.conllu; }
mkdir "$work/in"
copies a 300 | gzip > "$work/in/a.conllu.gz"
copies b 900 > "$work/in/b.conllu"
{ copies c 200; printf '1\tcaf\351\t_\t_\t_\t_\t_\t_\t_\t_\n\n'; copies d 200; } > "$work/bad.conllu"
conllu-parse "$work"/in/* > "$work/single"

with_parallel() {
	gzip -dcf "$@" | parallel --will-cite --pipe --recend '\n\n' --block 100k --keep-order --halt now,fail=1 conllu-parse -j 1
}
with_spark() {
	rm -rf "$work/out"
	spark-submit --master 'local[2]' --conf spark.ui.enabled=false --conf spark.log.level=WARN --conf spark.sql.files.maxPartitionBytes=200k \
		examples/spark_parse.py "$1" "$work/out" 5 conllu-parse >&2 && cat "$work"/out/part-*
}
must_refuse() {
	if "$1" "$work/bad.conllu" > /dev/null 2> "$work/log" || ! grep -q 'not UTF-8' "$work/log"; then
		echo "$1 did not fail on a bad sentence" >&2
		exit 1
	fi
}

with_parallel "$work"/in/* | cmp - "$work/single"
must_refuse with_parallel
with_spark "$work/in" | cmp - "$work/single"
must_refuse with_spark
echo "GNU parallel and Spark give the same $(wc -c < "$work/single") bytes as one process, and fail on a bad sentence"
