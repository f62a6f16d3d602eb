INHERIT: reports/.mkdocs.yml
site_name: Forecasts of the 2025 German federal election
