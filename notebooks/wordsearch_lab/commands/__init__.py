"""One module for each subcommand of `wordsearch`."""
