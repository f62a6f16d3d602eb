"""Step 2: publishers' files become tables with known columns, each row with its file and line."""
