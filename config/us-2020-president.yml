# yaml-language-server: $schema=schema.json
# One election. The file's name is its address on the site. Paths start at the project's folder.
title: 2020 US presidential election
date: 2020-11-03 # election day; the cut-off is the end of the day before, unless you set as_of
time_zone: America/New_York
geography: us-states # matches Arizona, ARIZONA and AZ, and draws the map

candidates: # the first is the "yes" side of the signed error
  Biden: {also: [D], color: "#2166ac"}
  Trump: {also: [R], color: "#b2182b"}

results:
  file: data/us-2020-president/results.csv
  columns: {race: state, winner: winner, weight: electoral_votes, total: total_votes}
  votes: {Biden: dem_votes, Trump: rep_votes}
  credit: >-
    Official results, as tabulated in the GitHub repository wjakethompson/wjt-quarto (fc29e64e30d3).
    Votes from the MIT Election Data and Science Lab, as copied in jacksonjude/USA-Election-Map (59c86c7f240e).
  note: Maine and Nebraska weigh 2 votes each, because their five districts are not scored.
ignore_races: [ME-1, ME-2, NE-1, NE-2, NE-3]

defaults: # every forecaster starts from these keys
  file: data/us-2020-president/forecasts.csv
  columns: {race: state, time: date}
  probabilities: {Biden: p_dem} # one of two candidates is given, so the other gets the rest

forecasters:
  FiveThirtyEight:
    where: {forecaster: fivethirtyeight} # keeps only the rows with this value
    credit: FiveThirtyEight (CC BY 4.0), from the GitHub repository wjakethompson/2020-election-forecasts (9d01a36f14e5).
    link: https://github.com/wjakethompson/2020-election-forecasts
    note: The run of 2 November saved by 18:31 Pacific time. Two other runs from that day total −9.304 and −9.268 bits.
    shares: &shares # a forecast of the vote, from a file of its own
      file: data/us-2020-president/shares.csv
      quantity: two_party
      estimate: dem_two_party
      note: From its last run of 2 November, a little later than its chances.
  The Economist:
    where: {forecaster: economist}
    credit: The Economist (CC BY 4.0), from the GitHub repository psthomas/elections-meta (03307be079f1).
    link: https://github.com/psthomas/elections-meta
    note: A late run of 2 November. Two other runs from that day total −7.007 and −7.392 bits.
    shares: {<<: *shares, note: From the same run as its chances.}
  PredictIt:
    kind: market
    where: {forecaster: predictit}
    credit: PredictIt, from the GitHub repository wjakethompson/2020-election-forecasts (9d01a36f14e5).
    link: https://github.com/wjakethompson/2020-election-forecasts
    note: Last trades by 18:31 Pacific time on 2 November, already divided by the sum of the two parties' prices.

subsets: # "All races" always exists
  Swing-like states:
    contested: {at_least: 2, between: [0.1, 0.9]}
  Safe states:
    except: Swing-like states
  Davis's twelve:
    races: [AK, AZ, FL, GA, IA, MT, NC, NH, NV, OH, PA, TX]

notes: # caveats, shown under the leaderboard
  - >-
    These figures approximate those behind Zack M. Davis's "Scoring 2020 U.S. Presidential Election
    Predictions" (zackmdavis.net, November 2020), but they are not his table. He took the models at
    about 20:10 Pacific time and read raw Democratic prices off PredictIt's graphs.
  - >-
    Three runs dated 2 November survive for each model. The one scored here is the one whose total
    is nearest to Davis's.
  - >-
    Davis's rule for swing states picks 11 states here, not his 12: PredictIt's Alaska is 9.8%.
