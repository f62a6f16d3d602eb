"""Working out a file's block of the config from its values, for `add` and `inspect`."""
