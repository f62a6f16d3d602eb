title: 2025 German federal election
date: 2025-02-23
time_zone: Europe/Berlin

candidates: # `also` joins the forecast's codes to the official names
  CDU/CSU: {also: [CDU, CSU], color: "#4d4d4d"}
  SPD: {color: "#e3000f"}
  AfD: {color: "#009ee0"}
  Greens: {also: [gru, GRÜNE], color: "#46962b"}
  The Left: {also: [lin, Die Linke], color: "#be3075"}
  FDP: {color: "#e6b800"}
  BSW: {color: "#7d254f"}
  Others: {also: [oth], color: "#999999"}

results:
  file: data/kerg2.csv
  url: https://raw.githubusercontent.com/zweitstimme-org/evaluation-2025/84a75d6f311cfefd037bbb720b6b2e21146bf7ad/data/kerg2.csv
  sha256: 731138f204a41f3ff0c6c5141727461739ab2430779721b75056b4ccc24dbc52
  where:
    Gebietsart: Wahlkreis
    Stimme: 1 # the first vote, for a local candidate
    Gruppenart: {not: System-Gruppe} # turnout and valid votes are rows too, and would win
  columns: {race: Gebietsnummer, name: Gebietsname, region: UegGebietsnummer, candidate: Gruppenname, votes: Anzahl}
  known_before: [UegGebietsnummer]
  credit: © Die Bundeswahlleiterin, Wiesbaden 2025 (dl-de/by-2-0), as copied in the GitHub repository zweitstimme-org/evaluation-2025.
  link: https://www.bundeswahlleiterin.de
  note: The preliminary result of 24 February 2025.

regions: # the file numbers them
  Schleswig-Holstein: 1
  Hamburg: 2
  Lower Saxony: 3
  Bremen: 4
  North Rhine-Westphalia: 5
  Hesse: 6
  Rhineland-Palatinate: 7
  Baden-Württemberg: 8
  Bavaria: 9
  Saarland: 10
  Berlin: 11
  Brandenburg: 12
  Mecklenburg-Vorpommern: 13
  Saxony: 14
  Saxony-Anhalt: 15
  Thuringia: 16

forecasters:
  Zweitstimme.org:
    file: data/forecast_districts.json
    url: https://raw.githubusercontent.com/zweitstimme-org/evaluation-2025/84a75d6f311cfefd037bbb720b6b2e21146bf7ad/data/forecast_districts.json
    sha256: cdab52a7a90e4571e6b6874595076d6bda564172f1d1bca27ad1cb365b2370e7
    columns: {race: wkr, candidate: party, probability: probability}
    unit: percent
    shares: {quantity: share, estimate: value, unit: percent}
    credit: Zweitstimme.org (MIT licence).
    link: https://github.com/zweitstimme-org/evaluation-2025
    note: Chances are rounded to whole percentages.

subsets:
  Contested constituencies:
    contested: {between: [0.1, 0.9]}
  Eastern states and Berlin:
    where: {UegGebietsnummer: [11, 12, 13, 14, 15, 16]}
  Western states:
    except: Eastern states and Berlin

notes:
  - >-
    The winner here is the party with the most first votes. Under the 2025 rules, that did not
    always bring a seat.
