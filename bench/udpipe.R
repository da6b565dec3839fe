# Arguments: a CoNLL-U file, a model, the parser's options, the number of runs.
args <- commandArgs(trailingOnly = TRUE)
text <- paste(readLines(args[1], encoding = "UTF-8"), collapse = "\n")
model <- udpipe::udpipe_load_model(args[2])
seconds <- replicate(as.integer(args[4]), {
  used <- system.time(parsed <- udpipe::udpipe_annotate(model, text, tokenizer = "conllu", tagger = "none", parser = args[3]))
  stopifnot(all(parsed$errors == "", na.rm = TRUE), nchar(parsed$conllu) > nchar(text))
  used[["user.self"]] + used[["sys.self"]]
})
cat(min(seconds), "\n")
