title: 2022 US House elections
date: 2022-11-08
as_of: 2022-11-08 06:00 # McCartan's last run was at 03:09
time_zone: America/New_York
geography: us-states

candidates:
  Democrats: {also: [DEMOCRAT, DEMOCRATIC-FARMER-LABOR], color: "#2166ac"}
  Republicans: {also: [REPUBLICAN], color: "#b2182b"}

results:
  file: data/1976-2022-house.csv
  url: https://raw.githubusercontent.com/jacksonjude/USA-Election-Map/59c86c7f240ee910e14d9dbd849d1e6729cc69ca/csv-sources/1976-2022-house.csv
  sha256: 5caf4450f5edc0ae17ef566dcb2785cfde3b097df31e6d0b9c51dac3e817f1ba
  where: {year: 2022, state_po: {not: DC}}
  columns: {race: [state_po, district], candidate: candidate, party: party, votes: candidatevotes}
  add_up: true # one person may stand on several party lines
  credit: MIT Election Data and Science Lab, as copied in the GitHub repository jacksonjude/USA-Election-Map.

total: {name: House seats, control: {Democrats: 218}}

forecasters:
  Cory McCartan:
    file: data/house_districts.csv
    url: https://raw.githubusercontent.com/CoryMcCartan/midterms-22/c50e8dd0efd136fd06c92b1e846b8898ced71271/docs/house_districts.csv
    sha256: 0a01de34beed0cca2422727ec85b870f92ddd4f7db3c806297a83680de3126ef
    issued: 2022-11-08 03:09
    columns: {race: [state, district]}
    probabilities: {Democrats: pr_dem}
    <<: &mccartan
      credit: Cory McCartan.
      link: https://github.com/CoryMcCartan/midterms-22
    total:
      - <<: *mccartan # a chance for each number of seats
        file: data/seats_hist_house.csv
        url: https://raw.githubusercontent.com/CoryMcCartan/midterms-22/c50e8dd0efd136fd06c92b1e846b8898ced71271/docs/seats_hist_house.csv
        sha256: 90c8e44fa1d2c9f7032a115e83ae2548791df538af326a1404cf92a0d8b11fd4
        issued: 2022-11-08 03:09
        unit: percent
        columns: {value: dem_seats, probability: pr}
      - <<: *mccartan # control and seats, day by day
        file: data/history.csv
        url: https://raw.githubusercontent.com/CoryMcCartan/midterms-22/c50e8dd0efd136fd06c92b1e846b8898ced71271/docs/history.csv
        sha256: cb092efdd8275e806880ff1506ded83b695421635164d7afc39ba499f38c004d
        columns: {time: from_date, control: house_prob, estimate: house_med, low: house_q10, high: house_q90}
        day_means: start
        level: 0.8
  Mark Rieke:
    total:
      - &rieke # 10,000 simulated elections
        file: data/current_house_distribution.csv
        url: https://raw.githubusercontent.com/markjrieke/2022-midterm-forecasts/fe795fa790446b9c478de4b21a1df488ef8d1bf3/models/outputs/current_house_distribution.csv
        sha256: 9b60a7f7cc69c9dadd17b6374c7afb11a647c0816994c31f7b2da731992c08b0
        columns: {time: model_date, draw: n}
        credit: Mark Rieke (MIT licence).
        link: https://github.com/markjrieke/2022-midterm-forecasts
      - <<: *rieke
        file: data/house_topline.csv
        url: https://raw.githubusercontent.com/markjrieke/2022-midterm-forecasts/fe795fa790446b9c478de4b21a1df488ef8d1bf3/models/outputs/house_topline.csv
        sha256: 1a8a046855aec69ee1fed0bc250b188b2be2d9854a7d00cad53fca6846faf074
        columns: {time: model_date, control: p_dem_win, estimate: seats, low: seats_lower, high: seats_upper}
        level: 0.8

notes:
  - This example reads only the totals of Mark Rieke's forecast.
