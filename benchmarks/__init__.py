"""Side-by-side timings on seeded synthetic data, but for `phone`. docs/speed.md has the current figures."""
