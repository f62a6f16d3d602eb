# yaml-language-server: $schema=schema.json
title: 2016 US presidential election
date: 2016-11-08
as_of: 2016-11-08 12:00 # FiveThirtyEight's figures are dated election day
time_zone: America/New_York
geography: us-states

candidates:
  Clinton: {also: [D], color: "#2166ac"}
  Trump: {also: [R], color: "#b2182b"}
  Another candidate: {color: "#757575"}

results:
  file: data/us-2016-president/results.csv
  columns: {race: state, winner: winner, weight: electoral_votes}
  credit: Winners and electoral votes collected by BuzzFeed News in the GitHub repository BuzzFeedNews/2016-11-grading-the-election-forecasts (5c8f867459a1). Vote shares from triplelog/blind-predictions (a17034bf757d).
  note: The electoral votes total 533, because Maine and Nebraska count at large only.

defaults:
  file: data/us-2016-president/forecasts.csv
  columns: {race: state, time: date}
  probabilities: {Clinton: p_dem, Trump: p_rep, Another candidate: p_other}
  credit: As published, and collected by BuzzFeed News in the GitHub repository BuzzFeedNews/2016-11-grading-the-election-forecasts (5c8f867459a1).
  link: https://github.com/BuzzFeedNews/2016-11-grading-the-election-forecasts

forecasters:
  FiveThirtyEight:
    where: {forecaster: fivethirtyeight_polls_plus}
    day_means: start
    credit: FiveThirtyEight (CC BY 4.0), from the GitHub repository triplelog/blind-predictions (a17034bf757d).
    link: https://github.com/triplelog/blind-predictions
    note: The polls-plus model on 8 November, a day later than the others, and not the run that BuzzFeed News graded.
  The New York Times:
    where: {forecaster: nyt}
  Princeton Election Consortium:
    where: {forecaster: pec}
  Daily Kos:
    where: {forecaster: dailykos}
    note: It gave Trump exactly 0 in Michigan.
  HuffPost:
    where: {forecaster: huffpost}
  Pierre-Antoine Kremp:
    where: {forecaster: kremp}
  DeSart and Holbrook:
    where: {forecaster: desart}
  PollSavvy:
    where: {forecaster: pollsavvy}
  PredictWise Markets:
    where: {forecaster: predictwise_markets}
    kind: market
  PredictWise Overall:
    where: {forecaster: predictwise_overall}
    note: Its Utah sums to 1.01, as published.

subsets:
  Swing-like states:
    contested: {at_least: 2, between: [0.1, 0.9]}
  Safe states:
    except: Swing-like states

notes:
  - FiveThirtyEight's forecast is from 8 November, election day. The others are from 7 November.
  - >-
    BuzzFeed News graded these forecasts with a floor of 0.0001 and natural logarithms. No floor is
    used here.
