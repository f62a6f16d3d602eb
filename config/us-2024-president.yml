# yaml-language-server: $schema=schema.json
title: 2024 US presidential election
date: 2024-11-05
as_of: 2024-11-05 12:00 # three of the four forecasts are dated election day
time_zone: America/New_York
geography: us-states

candidates:
  Harris: {also: [D], color: "#2166ac"}
  Trump: {also: [R], color: "#b2182b"}

results:
  file: data/us-2024-president/results.csv
  columns: {race: state, weight: electoral_votes, total: total_votes}
  votes: {Harris: dem_votes, Trump: rep_votes}
  credit: Federal Election Commission, from the GitHub repository sebastianbrookes/markets-vs-polls (19ee9ed1a4c1).

defaults:
  file: data/us-2024-president/forecasts.csv
  columns: {race: state, time: date}
  probabilities: {Harris: p_dem}

forecasters:
  The Data Diary:
    where: {forecaster: data_diary}
    day_means: start
    credit: Mark Rieke's model (MIT licence), from the GitHub repository markjrieke/2024-potus (3ebba3660122).
    link: https://github.com/markjrieke/2024-potus
  Manifold:
    kind: market
    where: {forecaster: manifold}
    day_means: start
    credit: Manifold, from the GitHub repository JohanNorberg/mm_us24el (cb87d47d384b).
    link: https://github.com/JohanNorberg/mm_us24el
    note: Prices at 07:04 UTC on 5 November.
  FiveThirtyEight:
    where: {forecaster: fivethirtyeight}
    day_means: start
    credit: FiveThirtyEight, from the GitHub repository jacksonjude/USA-Election-Map (f50a665a6a2e).
    link: https://github.com/jacksonjude/USA-Election-Map
    note: Its final forecast; the date of 5 November is inferred. It forecast more states than the seven held here.
  Polymarket:
    kind: market
    where: {forecaster: polymarket}
    probabilities: {Trump: p_rep}
    credit: Polymarket, from the GitHub repository sebastianbrookes/markets-vs-polls (3244847a4976).
    link: https://github.com/sebastianbrookes/markets-vs-polls
    note: Raw prices of both sides on 4 November. It had markets in more states than the seven held here.

notes:
  - >-
    FiveThirtyEight and Polymarket covered more states than the seven swing states in these
    figures. The gap is in this site's data, not in their work.
  - There are no published scores to check these against.
