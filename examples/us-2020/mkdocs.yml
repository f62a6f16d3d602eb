INHERIT: reports/.mkdocs.yml
site_name: Forecasts of the 2020 US presidential election
