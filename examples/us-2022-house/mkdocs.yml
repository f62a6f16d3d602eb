INHERIT: reports/.mkdocs.yml
site_name: Forecasts of the 2022 US House elections
