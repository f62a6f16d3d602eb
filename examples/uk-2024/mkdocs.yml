INHERIT: reports/.mkdocs.yml
site_name: Forecasts of the 2024 UK general election
