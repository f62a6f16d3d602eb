"""Side-by-side timings on seeded synthetic data. docs/speed.md has the current figures."""
