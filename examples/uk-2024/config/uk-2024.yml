title: 2024 UK general election
date: 2024-07-04
as_of: 2024-07-04 07:00 # when the polls opened; the tracker dates its last week election day
time_zone: Europe/London

candidates: # `also` joins each file's spellings; case does not matter
  Labour: {also: [Lab], color: "#d50000"}
  Conservative: {also: [Con, Conservatives], color: "#0077c0"}
  Liberal Democrats: {also: [LD, Lib Dems], color: "#faa61a"}
  Reform UK: {also: [RUK, Reform, ref], color: "#12b6cf"}
  Green: {color: "#5a9e2f"}
  SNP: {color: "#d9c400"}
  Plaid Cymru: {also: [PC, Plaid], color: "#005b54"}
  Other: {also: [Others, Ind, Spk, Speaker], color: "#999999"}

results:
  file: data/HoC-GE2024-results-by-constituency.csv
  url: https://raw.githubusercontent.com/InductiveStep/colm-test/d74fafc63fc1552ac20b5b144cedc6752f8fdf04/HoC-GE2024-results-by-constituency.csv
  sha256: 041e5e52442391d29b38b6d830e7f4a192a098fc1d2824a33243cd0817fc1546
  where: {Country name: {not: Northern Ireland}}
  columns: {race: ONS ID, name: Constituency name, region: Region name, winner: First party, total: Valid votes}
  votes: {Labour: Lab, Conservative: Con, Liberal Democrats: LD, Reform UK: RUK, Green: Green, SNP: SNP, Plaid Cymru: PC}
  known_before: [Country name]
  credit: House of Commons Library, as copied in the GitHub repository InductiveStep/colm-test.
  link: https://commonslibrary.parliament.uk

aliases: # five Scottish seats whose codes were replaced
  S14000107: [S14000006]
  S14000108: [S14000008]
  S14000109: [S14000010]
  S14000110: [S14000040]
  S14000111: [S14000058]
lookup: # mySociety's short codes
  file: data/mysociety_parl_constituencies_2025.csv
  url: https://raw.githubusercontent.com/swapmyvote/swapmyvote/a3e690bb5798f1cb1c4c58345ebaa032ec286489/db/fixtures/uk_parliament/mysociety_parl_constituencies_2025.csv
  sha256: 2a1af1cc514f9d89d32fbd14e535f84ddecb49eb2e76cf7a56f7f21eb11e1fb5
  columns: {race: gss_code, alias: short_code}
  credit: mySociety, as copied in the GitHub repository swapmyvote/swapmyvote.

map:
  file: data/uk-constituencies-2023.hexjson
  url: https://raw.githubusercontent.com/odileeds/hexmaps/5383e24a0fbfb1a53e0dcafdf902bf6213e22b75/maps/uk-constituencies-2023.hexjson
  sha256: c751a1b4d5709e2f2dfdefa18f1df342dcda14eb275e2b564431747814d16e87
  credit: Open Innovations (MIT licence).

total:
  name: Commons seats
  control: {Labour: 326}
  result: {Labour: 412, Conservative: 121, Liberal Democrats: 72, Reform UK: 5, Green: 4, SNP: 9, Plaid Cymru: 4}
  note: As in the tracker from which these estimates come, Labour's 412 include the Speaker.

forecasters:
  Election Maps UK:
    file: data/election-maps-uk-2024-07-02.csv
    url: https://raw.githubusercontent.com/matthewgthomas/track-uk-election-forecasts/4c9a33db2055a08b9a4c09b6bdc3375f1db95d50/election-maps-uk-2024-07-02.csv
    sha256: 1ac54dc40bec2d8e02e3f76ed773e11d74003eb406b21ff4812059cb82789c9e
    issued: 2024-07-02
    columns: {race: constituency_code, pick: prediction}
    credit: Election Maps UK, as copied in the GitHub repository matthewgthomas/track-uk-election-forecasts (GPL-3.0).
    total: &tracker
      file: data/forecasts.csv
      url: https://raw.githubusercontent.com/matthewgthomas/track-uk-election-forecasts/4c9a33db2055a08b9a4c09b6bdc3375f1db95d50/forecasts.csv
      sha256: 683cca9980495bd8b60f9bbed485a1cc0b0f9274a5c15885191427b6d48eb258
      where: {Forecaster: ElectionMapsUK}
      columns: {time: Week, candidate: Party, estimate: Seats}
      day_means: start
      credit: Collected each week in the GitHub repository matthewgthomas/track-uk-election-forecasts (GPL-3.0).
      link: https://github.com/matthewgthomas/track-uk-election-forecasts
  New Statesman:
    file: data/new-statesman-2024-07-03.csv
    url: https://raw.githubusercontent.com/matthewgthomas/track-uk-election-forecasts/4c9a33db2055a08b9a4c09b6bdc3375f1db95d50/new-statesman-2024-07-03.csv
    sha256: af854194c442b68b548bd6ff6f7519ecf1c744402232689a5ef8a2fccf8c5d1a
    issued: 2024-07-03
    where: {constituency_code: {not: NA}}
    columns: {race: constituency_code, pick: prediction}
    credit: The New Statesman, as copied in the GitHub repository matthewgthomas/track-uk-election-forecasts (GPL-3.0).
    note: Two rows of this copy have no code, and are left out.
    total: {<<: *tracker, where: {Forecaster: New Statesman}}
  The Economist / WeThink:
    file: data/economist_wethink_2024_mrp.csv
    url: https://raw.githubusercontent.com/TheEconomist/britain-mrp-2024-estimates/232c8d0485a5954908ae20ee4a5c59f392b9619c/economist_wethink_2024_mrp.csv
    sha256: 0cd9a05c348eb613d8c93a518d4b7414a1cb6395b173ee1ec9fecd1a13d9c42e
    columns: {race: const_cd, pick: winner24}
    shares:
      quantity: share
      estimate: {Labour: lab24, Conservative: con24, Liberal Democrats: ld24, Reform UK: ref24, Green: green24, SNP: snp24, Plaid Cymru: pc24, Other: other24}
    credit: The Economist and WeThink.
    link: https://github.com/TheEconomist/britain-mrp-2024-estimates
    total: {<<: *tracker, where: {Forecaster: We Think (MRP)}}
  YouGov, 3 June:
    file: data/results_030624.xlsx
    url: https://raw.githubusercontent.com/PaddyAlton/PollingProjects/c0420c05fda81ccac8bba312c75fd67c910b5904/yougov_mrp/results_030624.xlsx
    sha256: 18e0e9629cfe6099667844c1f54aa7cdf55d365321309a70db0905450dd8e35d
    issued: 2024-06-03
    columns: {race: const, pick: WinnerGE2024} # a forecast, whatever its name
    shares:
      quantity: share
      estimate: {Labour: LabShare, Conservative: ConShare, Liberal Democrats: LibDemShare, Reform UK: ReformShare, Green: GreenShare, SNP: SNPShare, Plaid Cymru: PlaidShare, Other: OthersShare}
    credit: YouGov, as copied in the GitHub repository PaddyAlton/PollingProjects.
  YouGov: &compiled
    file: data/mrp_averages.csv
    url: https://raw.githubusercontent.com/swapmyvote/swapmyvote/a3e690bb5798f1cb1c4c58345ebaa032ec286489/db/fixtures/uk_parliament/mrp_averages.csv
    sha256: dbcdff0f94dcb1f967eac4ab4c8fdc0232ab204f69a3f7d22312c853703fd73a
    issued: 2024-06-26
    where: {MRP Poll Sheet: YOUGOV MRPs (List)}
    columns: {race: Short Codes}
    missing: [NI]
    shares: # no pick is named, so the top share is the pick
      quantity: share
      estimate: {Labour: Lab, Conservative: Con, Liberal Democrats: LD, Reform UK: Reform, Green: Green, SNP: SNP, Plaid Cymru: PC, Other: Other}
    credit: The pollster's MRP, as compiled by Movement Forward and copied in the GitHub repository swapmyvote/swapmyvote.
    note: The date is that of the compilation. Its seat totals come from the tracker, and may be from a later model.
    total: {<<: *tracker, where: {Forecaster: YouGov (MRP)}}
  Focaldata:
    <<: *compiled
    where: {MRP Poll Sheet: FocalData MRP (List)}
    total: {<<: *tracker, where: {Forecaster: Focaldata (MRP)}}
  Ipsos:
    <<: *compiled
    where: {MRP Poll Sheet: IPSOS MRP (List)}
    total: {<<: *tracker, where: {Forecaster: Ipsos (MRP)}}
  Survation:
    <<: *compiled
    where: {MRP Poll Sheet: Survation MRP (List)}
    total:
      <<: *tracker
      where: {Forecaster: Survation (MRP), Week: {not: "2024-07-04T00:00:00Z"}}
      note: The tracker's last week has two sets of figures for Survation, and does not say which came later. Both are left out.
  Electoral Calculus:
    total: {<<: *tracker, where: {Forecaster: Electoral Calculus}}
  Find Out Now / Electoral Calculus:
    total: {<<: *tracker, where: {Forecaster: Find Out Now/Electoral Calculus (MRP)}}
  JL Partners:
    total: {<<: *tracker, where: {Forecaster: JL Partners (SRP)}}
  More in Common:
    total: {<<: *tracker, where: {Forecaster: More in Common (MRP)}}
  Principal Fish:
    total: {<<: *tracker, where: {Forecaster: Principal Fish}}
  Savanta:
    total: {<<: *tracker, where: {Forecaster: Savanta (MRP)}}
  Techne:
    total: {<<: *tracker, where: {Forecaster: Techne (MRP)}}
  The Economist:
    total: {<<: *tracker, where: {Forecaster: The Economist}}
  The Telegraph:
    total: {<<: *tracker, where: {Forecaster: The Telegraph}}

subsets:
  England: {where: {Country name: England}}
  Scotland: {where: {Country name: Scotland}}
  Wales: {where: {Country name: Wales}}

notes:
  - Northern Ireland's 18 seats are left out. Independents and the Speaker count as Other.
  - >-
    These seat forecasts are the ones of which a copy could be found, and several are not their
    publisher's last. The tracker's seat totals may come from later ones.
