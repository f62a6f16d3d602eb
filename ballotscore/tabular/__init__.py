"""From a file's bytes to a table of text, whose rows know their lines."""
