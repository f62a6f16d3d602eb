"""Side-by-side timings, nearly all on synthetic data. docs/speed.md has the current figures."""
