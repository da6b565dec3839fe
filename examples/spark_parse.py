"""Parse a CoNLL-U corpus on a Spark cluster.

    spark-submit --files conllu-parse spark_parse.py INPUT OUTPUT PARTS ./conllu-parse [FLAG...]

INPUT is a file, folder or glob of UTF-8 with LF line ends, plain or compressed as
Hadoop understands. OUTPUT/part-* joined in the order of their numbers are the
parsed corpus, with the input files in the order of their names.
"""

import subprocess
import sys
import tempfile

from pyspark.sql import SparkSession, functions


def parse_partition(rows, command):
    """Yields the command's output in runs of lines, and raises if it fails."""
    with tempfile.TemporaryFile() as sentences:
        for row in rows:
            if b"# global.columns" in row.sentence:
                raise ValueError("CoNLL-U Plus cannot be split: only one part would have its header")
            sentences.write(row.sentence + b"\n\n")
        sentences.seek(0)
        with subprocess.Popen(command, stdin=sentences, stdout=subprocess.PIPE) as parser:
            while lines := parser.stdout.readlines(1 << 20):
                # Spark puts the last line end back.
                yield b"".join(lines).decode().removesuffix("\n")
    if parser.returncode != 0:
        raise subprocess.CalledProcessError(parser.returncode, command)


def main(source, destination, parts, *command):
    spark = SparkSession.builder.appName("conllu-parse").getOrCreate()
    place = ["file", "block", "row"]
    # As bytes, text that is not UTF-8 reaches the parser and is refused; as a
    # string it would be silently mended.
    sentences = spark.read.text(source, lineSep="\n\n").select(
        functions.col("value").cast("binary").alias("sentence"),
        functions.col("_metadata.file_path").alias("file"),
        functions.col("_metadata.file_block_start").alias("block"),
        functions.monotonically_increasing_id().alias("row"),
    )
    # Sorting fixes the order, and spreads out files that Spark cannot split.
    ordered = sentences.repartitionByRange(int(parts), *place).sortWithinPartitions(*place)
    ordered.rdd.mapPartitions(lambda rows: parse_partition(rows, [*command, "--workers", "1"])).saveAsTextFile(destination)


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
