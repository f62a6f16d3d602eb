"""Step 5: numbers become sentences, charts and Markdown. Nothing here computes a statistic."""
