# yaml-language-server: $schema=schema.json
title: 2016 US Senate elections
date: 2016-11-08
as_of: 2016-11-08 12:00 # the same cut-off as the presidential election's
time_zone: America/New_York
geography: us-states

candidates:
  Democrat: {also: [D], color: "#2166ac"}
  Republican: {also: [R], color: "#b2182b"}

results:
  file: data/us-2016-senate/results.csv
  columns: {race: state, winner: winner_name, party: winner}
  credit: Winners collected by BuzzFeed News in the GitHub repository BuzzFeedNews/2016-11-grading-the-election-forecasts (5c8f867459a1).
  note: There are 32 races, without California and Louisiana.

defaults:
  file: data/us-2016-senate/forecasts.csv
  columns: {race: state, time: date}
  probabilities: {Democrat: p_dem}
  credit: As published, and collected by BuzzFeed News in the GitHub repository BuzzFeedNews/2016-11-grading-the-election-forecasts (5c8f867459a1).
  link: https://github.com/BuzzFeedNews/2016-11-grading-the-election-forecasts

forecasters:
  The New York Times:
    where: {forecaster: nyt}
  Princeton Election Consortium:
    where: {forecaster: pec}
  Daily Kos:
    where: {forecaster: dailykos}
  HuffPost:
    where: {forecaster: huffpost}
  PredictWise Markets:
    where: {forecaster: predictwise_markets}
    kind: market
  PredictWise Overall:
    where: {forecaster: predictwise_overall}

subsets:
  Swing-like states:
    contested: {at_least: 2, between: [0.1, 0.9]}
  Safe states:
    except: Swing-like states

notes:
  - California and Louisiana are not among the 32 races.
  - >-
    Princeton Election Consortium and PredictWise Markets cover 14 races each. BuzzFeed News counted
    their missing races as certain and right. Nothing is filled in here, so its grades differ.
