INHERIT: reports/.mkdocs.yml
site_name: Forecasts of the 2018 US midterms
