# yaml-language-server: $schema=schema.json
title: 2026 US midterm elections
date: 2026-11-03
as_of: 2026-11-03 14:00 # three forecasts are from election day, the last at 13:15
time_zone: America/New_York
geography: us-states

candidates:
  Democrats: {also: [D], color: "#2166ac"}
  Republicans: {also: [R], color: "#b2182b"}

results:
  file: data/us-2026-midterms/results.csv
  columns: {race: race, office: office, winner: winner}
  provisional: {status: called_one_source}
  credit: >-
    Media calls, from the GitHub repositories olivia-jackson-lambert/midterms-forecast-2026 (AP's
    calls of 8 November; c0a007986d6c, 3b72f43ef9b6) and scorvec/midterms-2026 (6dcf53429218,
    fe7ca28220d1), both under the MIT licence.
  note: >-
    Four statewide calls came after 8 November and rest on scorvec.com and press reports: the Senate
    in Alaska and Mississippi, and the governors of Alaska and Kansas. Three House seats had one
    party on the ballot.
empty_result: unknown

total:
  - name: Senate seats
    office: Senate
    held: {Democrats: 34, Republicans: 31}
    control: {Democrats: 51}
    note: The Democrats' count includes the two independents among the seats that were not up.
  - name: House seats
    office: House
    control: {Democrats: 218}
  - name: Governors
    office: Governor
    held: {Democrats: 6, Republicans: 8}

defaults:
  file: data/us-2026-midterms/forecasts.csv
  columns: {race: race, office: office, time: date}
  day_means: start
  probabilities: {Democrats: p_dem}

forecasters:
  Decision Desk HQ / The Hill:
    where: {forecaster: ddhq}
    credit: &ddhq Decision Desk HQ / The Hill, as captured in the GitHub repository olivia-jackson-lambert/midterms-forecast-2026 (737565d54d52).
    link: &lambert https://github.com/olivia-jackson-lambert/midterms-forecast-2026
    note: As of 16:46 UTC on 3 November, in whole percents. Checked against that repository's published scores.
    total:
      - &seats
        name: Senate seats
        where: {forecaster: ddhq, office: Senate}
        file: data/us-2026-midterms/totals.csv
        columns: {time: date, control: p_dem_control, estimate: seats, low: low, high: high}
        day_means: start
        level: 0.8
        credit: *ddhq
        link: *lambert
      - {<<: *seats, name: House seats, where: {forecaster: ddhq, office: House}}
  Polymarket:
    kind: market
    where: {forecaster: polymarket}
    credit: &polymarket Polymarket, as captured in the GitHub repository olivia-jackson-lambert/midterms-forecast-2026 (737565d54d52).
    link: *lambert
    note: &prices >-
      The last hourly price of 2 November, Eastern time, already divided by the sum of the two
      parties' prices. Checked against that repository's published scores.
    total:
      - {<<: *seats, where: {forecaster: polymarket, office: Senate}, credit: *polymarket}
      - {<<: *seats, name: House seats, where: {forecaster: polymarket, office: House}, credit: *polymarket}
  Kalshi:
    kind: market
    where: {forecaster: kalshi}
    credit: &kalshi Kalshi, as captured in the GitHub repository olivia-jackson-lambert/midterms-forecast-2026 (737565d54d52).
    link: *lambert
    note: *prices
    total:
      - {<<: *seats, where: {forecaster: kalshi, office: Senate}, credit: *kalshi}
      - {<<: *seats, name: House seats, where: {forecaster: kalshi, office: House}, credit: *kalshi}
  scorvec.com:
    where: {forecaster: scorvec}
    <<: &scorvec
      credit: scorvec.com (MIT licence), from the GitHub repository scorvec/midterms-2026 (94b55dde4667, 6dcf53429218).
      link: https://github.com/scorvec/midterms-2026
    note: As of 17:04 UTC on 3 November. Checked against its published scores.
    total:
      - {<<: [*scorvec, *seats], where: {forecaster: scorvec, office: Senate}}
      - {<<: [*scorvec, *seats], name: House seats, where: {forecaster: scorvec, office: House}}
      - {<<: [*scorvec, *seats], name: Governors, where: {forecaster: scorvec, office: Governor}}
  Turnout-First Forecast:
    where: {forecaster: turnout_first}
    credit: &turnout Turnout-First Forecast (MIT licence), from the GitHub repository olivia-jackson-lambert/midterms-forecast-2026 (13610aaaadce).
    link: *lambert
    note: Locked on 22 October. Checked against its published scores.
    total:
      - {<<: *seats, where: {forecaster: turnout_first, office: Senate}, credit: *turnout}
      - {<<: *seats, name: House seats, where: {forecaster: turnout_first, office: House}, credit: *turnout}
      - <<: *seats
        name: Governors
        where: {forecaster: turnout_first, office: Governor}
        columns: {time: date, estimate: seats, low: low, high: high} # governors have no line of control
        credit: *turnout
  Bayesian Forecast (whyalwaysrose):
    where: {forecaster: whyalwaysrose}
    <<: &rose
      credit: whyalwaysrose (MIT licence), from the GitHub repository whyalwaysrose/midterms-forecast (e28664c1f721).
      link: https://github.com/whyalwaysrose/midterms-forecast
    note: >-
      As of 18:15 UTC on 3 November. It also forecast the House races, which these figures lack.
      Only its mean seat count, 53.2, could be checked against what it published.
    total:
      - {<<: [*rose, *seats], level: 0.9, where: {forecaster: whyalwaysrose, office: Senate}}
      - {<<: [*rose, *seats], level: 0.9, name: House seats, where: {forecaster: whyalwaysrose, office: House}}
  Silver Bulletin:
    total:
      - &silver
        <<: *seats
        where: {forecaster: silver_bulletin, office: Senate}
        credit: Silver Bulletin, from press reports collected in the GitHub repository olivia-jackson-lambert/midterms-forecast-2026.
        note: Not checked against the publisher. Its race forecasts are behind a paywall, and are not here.
      - {<<: *silver, name: House seats, where: {forecaster: silver_bulletin, office: House}}
  Race to the WH:
    total:
      name: Senate seats
      file: data/us-2026-midterms/totals.csv
      where: {forecaster: race_to_the_wh}
      columns: {control: p_dem_control, estimate: seats}
      credit: Race to the WH, from press reports collected in the GitHub repository olivia-jackson-lambert/midterms-forecast-2026.
      link: *lambert
      note: Undated, and not checked against the publisher.
  Cook Political Report: &ratings
    kind: ratings
    file: data/us-2026-midterms/ratings.csv
    where: {forecaster: cook}
    columns: {rating: rating}
    credit: The Cook Political Report, as captured in the GitHub repository olivia-jackson-lambert/midterms-forecast-2026 (737565d54d52).
    link: *lambert
  Split Ticket:
    <<: *ratings
    where: {forecaster: split_ticket}
    credit: Split Ticket, as captured in the GitHub repository olivia-jackson-lambert/midterms-forecast-2026 (737565d54d52).

notes:
  - >-
    Twelve House seats have no result in our sources. Most of them were close, and they may since
    have been decided. So the House total is not final here, though control is.
  - >-
    Results are media calls, not certified counts. Seven House seats had been called by only one
    source, and are shown as provisional. The Senate races in Alaska and Mississippi and the
    governors of Alaska and Kansas were called after 8 November, and rest on scorvec.com and press reports.
  - >-
    "Democrats" means the main challenger to the Republican, who is an independent in the Senate
    races of Idaho, Nebraska and South Dakota. Forecasters may treat independents differently, above
    all in Montana.
  - >-
    A gap in these figures is not always the forecaster's. The Bayesian Forecast also covered the
    House. The markets' rows for Montana's Senate race and Alaska's House seat are left out, because
    they price the Democrat and the main challenger was an independent. Kalshi's Kentucky Senate row
    has a doubtful ticker.
  - >-
    The figures were transcribed by a model from stored copies of three repositories. Decision Desk
    HQ's are whole percents. Silver Bulletin's race forecasts are behind a paywall and are not here.
    A fourth model, codywtripp-lgtm/election-forecast, is left out because its transcription failed its check.
