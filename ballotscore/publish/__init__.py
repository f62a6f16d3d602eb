"""Step 6: pages go into reports/, through MkDocs into site/, and out to the world."""
