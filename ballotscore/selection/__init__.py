"""Step 3: which forecast counts in each race, and which races make up each subset."""
