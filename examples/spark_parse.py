"""Parse a corpus on a Spark cluster.

    spark-submit --files conllu-parse spark_parse.py INPUT OUTPUT PARTS ./conllu-parse [FLAG...]

INPUT is a file, folder or glob, in the format that --from names among the flags.
CoNLL-U and JSONL are split where a document, sentence or line ends, and must be UTF-8,
plain or compressed as Hadoop understands. Files in other formats are shared out whole.
OUTPUT/part-* joined in the order of their numbers are the parsed corpus.
"""

from __future__ import annotations

import argparse
import bisect
import itertools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlparse

from pyspark import Accumulator
from pyspark.sql import DataFrame, Row, SparkSession, functions

# The file's number, the start of Spark's split of it, and the row's number.
Place = tuple[int, int, int]

# Spark repeats a row if a split falls inside a separator that can overlap itself, as
# "\n\n" does in "\n\n\n". So CoNLL-U is cut before each first word, not at blank lines.
SEPARATORS = {"conllu": "\n1\t", "jsonl": "\n"}
# The lines that are counted: one for each sentence or record.
COUNTED = {"conllu": "^(?:\ufeff)?1\t", "jsonl": "^[ \t]*[^ \t\r\n]"}

COLUMNS = re.compile(rb"^(?:\xef\xbb\xbf)?# *global\.columns *=(.*)", re.MULTILINE)
STANDARD_COLUMNS = b"ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split()
THROUGH_LAST_BLANK_LINE = re.compile(rb".*\n[ \t\r]*\n", re.DOTALL)


@dataclass(frozen=True)
class File:
    uri: str
    path: str  # the part of uri after the host, not escaped
    name: str  # what one process would call it


class Files:
    """Hadoop's file system, since Spark's own listing leaves files out."""

    def __init__(self, spark: SparkSession) -> None:
        context = spark.sparkContext
        assert context._jvm is not None
        self.hadoop = context._jvm.org.apache.hadoop.fs
        self.settings = context._jsc.hadoopConfiguration()

    def find(self, source: str, staging: str) -> list[File]:
        """Lists files as conllu-parse does, less the empty ones."""
        pattern = self.hadoop.Path(source)
        system = pattern.getFileSystem(self.settings)
        matches = list(system.globStatus(pattern) or [])
        alone = len(matches) == 1 and matches[0].isDirectory()
        pending = [
            (status, "" if alone else status.getPath().getName()) for status in reversed(matches)
        ]
        files: list[File] = []
        while pending:
            status, name = pending.pop()
            path = status.getPath()
            if status.isDirectory():
                below = {child.getPath().getName(): child for child in system.listStatus(path)}
                for n in below:
                    if n.endswith(".resume") and f"{n.removesuffix('.resume')}.partial" in below:
                        sys.exit(f"{path.toString()}/{n} is left from a run that has not finished")
                    if n[0] == "." and not n.endswith((".crc", "conllu-parse-journal")):
                        print(f"skipped the hidden {path.toString()}/{n}", file=sys.stderr)
                pending += [
                    (below[n], f"{name}/{n}".lstrip("/"))
                    for n in sorted(below, reverse=True)
                    if n[0] != "."
                ]
            elif status.getLen() > 0:
                # Spark reads no file with such a name, so it is given a copy.
                if path.getName()[0] in "_.":
                    copy = self.hadoop.Path(staging, f"{len(files)}{path.getName()}")
                    target = copy.getFileSystem(self.settings)
                    self.hadoop.FileUtil.copy(system, path, target, copy, False, self.settings)
                    path = target.makeQualified(copy)
                files.append(File(path.toString(), path.toUri().getPath(), name))
        return without_links(files)

    def remove(self, name: str) -> None:
        path = self.hadoop.Path(name)
        path.getFileSystem(self.settings).delete(path, True)


def without_links(files: list[File]) -> list[File]:
    """Leaves out a local file that a link leads to, if it is also listed by its own name."""
    local = [file for file in files if file.uri.startswith("file:")]
    if not local:
        return files
    top = os.path.commonpath([file.path for file in local])
    # Where each would be if no link lay between it and the top folder, which may itself be one.
    own = {os.path.realpath(top) + file.path.removeprefix(top): file for file in local}
    twice = {file for file in local if own.get(os.path.realpath(file.path), file) != file}
    for file in twice:
        print(f"skipped {file.path}, which is read by another name", file=sys.stderr)
    return [file for file in files if file not in twice]


def literal(files: list[File]) -> list[str]:
    return [re.sub(r"([][*?{}\\])", r"\\\1", file.uri) for file in files]


def read(spark: SparkSession, files: list[File], form: str) -> DataFrame:
    # As bytes, text that is not UTF-8 reaches the parser and is refused; as a
    # string it would be silently mended.
    if form in SEPARATORS:
        rows, text = spark.read.text(literal(files), lineSep=SEPARATORS[form]), "value"
    else:
        rows, text = spark.read.format("binaryFile").load(literal(files)), "content"
    return rows.select(
        functions.col("_metadata.file_path").alias("file"),
        functions.col("_metadata.file_block_start").alias("split"),
        functions.monotonically_increasing_id().alias("row"),
        functions.col(text).cast("binary").alias("text"),
    )


def count_lines(spark: SparkSession, paths: list[str], form: str) -> int:
    lines = spark.read.text(paths, lineSep="\n")
    return int(lines.where(functions.col("value").rlike(COUNTED[form])).count())


@dataclass
class Job:
    files: list[File]
    form: str
    command: list[str]
    numbers: dict[str, int]  # of the files, by their paths
    cuts: list[Place]  # the last row of each part but the last
    fed: Accumulator[int]  # the sentences, records or files given to the command

    def place(self, row: Row) -> Place:
        return self.numbers[unquote(urlparse(row.file).path)], row.split, row.row

    def name(self, part: int, place: Place) -> str:
        """What the command is to call the file of a row. CoNLL-U files are kept apart, since a
        document, with its language, ends with its file."""
        if self.form == "conllu":
            return f"part-{part:05}-{place[0]:09}"
        return f"part-{part:05}" if self.form == "jsonl" else self.files[place[0]].name

    def share_out(self, rows: Iterable[Row]) -> Iterator[tuple[tuple[int, Place], bytes]]:
        """Yields the text of each row, with its part and place."""
        previous = None
        for row in rows:
            place, text = self.place(row), bytes(row.text)
            part = bisect.bisect_left(self.cuts, place)
            starts_file, previous = row.split == 0 and place[:2] != previous, place[:2]
            if self.form == "jsonl":
                text += b"\n"
            elif self.form == "conllu":
                if any(
                    columns.upper().split() != STANDARD_COLUMNS for columns in COLUMNS.findall(text)
                ):
                    raise ValueError(
                        "CoNLL-U Plus cannot be split: only one part would have its header"
                    )
                text = (b"\n" if starts_file else b"1\t") + text + b"\n"
                # A row ends with the comments of the next sentence, which may be in the next part.
                if self.cuts[part : part + 1] == [place]:
                    end = sentence_end(text, starts_file)
                    yield (part + 1, place), text[end:]
                    text = text[:end]
            yield (part, place), text

    def parse(self, part: int, rows: Iterable[tuple[tuple[int, Place], bytes]]) -> Iterator[str]:
        """Yields the command's output in runs of lines, and raises if it fails."""
        with tempfile.TemporaryDirectory() as folder:
            whole = self.form not in SEPARATORS
            names = itertools.groupby(rows, lambda row: self.name(part, row[0][1]))
            counted = re.compile(COUNTED.get(self.form, "").encode(), re.MULTILINE)
            for name, group in names:
                # A hidden file is read only if it is named on its own.
                path = Path(folder, re.sub(r"^\.", "%2E", name))
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as file:
                    for _, text in group:
                        file.write(text)
                        self.fed.add(1 if whole else len(counted.findall(text)))
            # The pieces of split files are named, since in a folder one might be skipped.
            pieces = sorted(Path(folder).iterdir())
            if not pieces:
                return
            with subprocess.Popen(
                [*self.command, "--workers", "1", *([folder] if whole else pieces)],
                stdout=subprocess.PIPE,
            ) as parser:
                assert parser.stdout is not None
                while lines := parser.stdout.readlines(1 << 20):
                    # Spark puts the last line end back.
                    yield b"".join(lines).decode().removesuffix("\n")
        if parser.returncode != 0:
            raise subprocess.CalledProcessError(parser.returncode, self.command)


def sentence_end(text: bytes, starts_file: bool) -> int:
    """Returns where the sentence that a row starts with ends."""
    if match := THROUGH_LAST_BLANK_LINE.match(text):
        return match.end()
    if starts_file and not re.search(rb"^1\t", text, re.MULTILINE):
        return 0
    # With no blank line, the next sentence starts with its comments or a multiword token.
    following = re.search(rb"^(#|1-|0\.)", text[text.index(b"1\t") :], re.MULTILINE)
    return text.index(b"1\t") + following.start() if following else len(text)


def run(
    spark: SparkSession, files: list[File], destination: str, parts: int, command: list[str]
) -> str | None:
    """Returns what is wrong with the output, if anything."""
    flags = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    flags.add_argument("--from", dest="form", default="conllu")
    flags.add_argument("--to", default="conllu")
    flags.add_argument("--include")
    formats, _ = flags.parse_known_args(command[1:])
    if formats.include:
        sys.exit("choose the files with a glob as INPUT, and not with --include")
    form = formats.form
    if form not in SEPARATORS:
        files = sorted(files, key=lambda file: file.name.split("/"))
        if len({file.name for file in files}) < len(files):
            sys.exit("two files of one name would get the same ids; give the folder above them")

    rows = read(spark, files, form)
    expected = count_lines(spark, literal(files), form) if form in SEPARATORS else len(files)
    numbers = {file.path: number for number, file in enumerate(files)}
    job = Job(files, form, command, numbers, [], spark.sparkContext.accumulator(0))
    ends, count = rows, expected
    if form == "conllu":
        # A row ends with the comments of the next sentence, so these are the ends of documents.
        last_rows = rows.where(functions.col("text").cast("string").rlike("\n# *newdoc"))
        if (documents := last_rows.count()) >= parts - 1:
            ends, count = last_rows, documents
    share = min(1.0, 100 * parts / max(count, 1))
    sample = sorted(map(job.place, ends.drop("text").sample(fraction=share, seed=1).collect()))
    job.cuts = sorted({sample[len(sample) * part // parts] for part in range(1, parts) if sample})

    shared_out = rows.rdd.mapPartitions(job.share_out)
    # Tuples can be sorted, whatever PySpark's annotations say.
    ordered = shared_out.repartitionAndSortWithinPartitions(parts, lambda key: key[0])  # type: ignore[call-overload, unused-ignore]
    ordered.mapPartitionsWithIndex(job.parse).saveAsTextFile(destination)

    counts = {"parsed": job.fed.value}
    if form == formats.to and form in SEPARATORS:
        counts["written"] = count_lines(spark, [destination], form)
    wrong = [f"{count} were {what}" for what, count in counts.items() if count != expected]
    return (
        f"the input has {expected} sentences, records or files, but {' and '.join(wrong)}"
        if wrong
        else None
    )


def main(source: str, destination: str, parts: str, *command: str) -> None:
    spark = SparkSession.builder.appName("conllu-parse").getOrCreate()
    system, staging = (
        Files(spark),
        f"{destination.rstrip('/')}.staging-{spark.sparkContext.applicationId}",
    )
    try:
        files = system.find(source, staging)
        if not files:
            sys.exit(f"{source} has no files with anything in them")
        if fault := run(spark, files, destination, int(parts), list(command)):
            system.remove(f"{destination}/_SUCCESS")
            sys.exit(fault)
    finally:
        system.remove(staging)


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
