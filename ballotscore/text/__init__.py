"""Names, dates, numbers and words, as people write and read them."""
