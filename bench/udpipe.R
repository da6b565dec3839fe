# Prints the CPU seconds of UDPipe's greedy parser, after its tokeniser and tagger if the input is text.
# Arguments: a file, "text" or "conllu", a model, the number of runs.
args <- commandArgs(trailingOnly = TRUE)
text <- paste(readLines(args[1], encoding = "UTF-8"), collapse = "\n")
raw <- args[2] == "text"
model <- udpipe::udpipe_load_model(args[3])
seconds <- replicate(as.integer(args[4]), {
  used <- system.time(parsed <- udpipe::udpipe_annotate(model, text,
    tokenizer = if (raw) "tokenizer" else "conllu", tagger = if (raw) "default" else "none", parser = "beam_search=1"))
  stopifnot(all(parsed$errors == "", na.rm = TRUE), nchar(parsed$conllu) > nchar(text))
  used[["user.self"]] + used[["sys.self"]]
})
cat(min(seconds), "\n")
