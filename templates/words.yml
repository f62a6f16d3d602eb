# Every phrase of the site. To reword or translate it, put the entries that you change in your own
# templates/words.yml. They are plain text, and may use the values that the entry here uses:
#
#   {name}                  the value            {x:2}, {x:+2}   two decimals, and with a sign
#   {p:%}                   a percentage         {names:4}       at most four of a list; {names:or}
#   {n:# race|# races}      by number, in the order of the language's plural forms; # is the number

language: en # for plural forms, and for the theme's own words

format:
  decimal: "."
  thousands: ","
  percent: "%"
  months: Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec
  day: "{day} {month} {year}"
  short_day: "{day} {month}"
  time: "{day}, {time}"
  span: "{first} to {last}"
  end_of_day: the end of {day}
list:
  comma: ", "
  and: "{first} and {last}"
  or: "{first} or {last}"
  others: "{others:# other|# others}"
  more: "{first} and {more} more"

site:
  name: Election forecasts, scored
  home: All elections
  dark: Switch to the dark theme
  light: Switch to the light theme
  not_final: "Not final: {reasons}."
  provisional: "{races:# race is|# races are} scored on a provisional call"
  undecided: "{races:# race is|# races are} undecided"
  undecided_in: "{races} {office} {races:race is|races are} undecided"
  as_table: As a table
  first_rows: These are the first {kept} of {rows} rows. The downloads hold them all.
  foremost: (Shown for the {shown} best placed of {all} forecasters.)

# With `empty_result: unknown`, these take the place of the phrases with the same keys.
unknown:
  site:
    not_final: "Incomplete: {reasons}."
    undecided: "{races:# race has|# races have} no result in our sources"
    undecided_in: "{races} {office} {races:race has|races have} no result in our sources"
  status: {undecided: No result}
  preview: {not_final: Incomplete}
  region:
    undecided: "{races:The race has no|None of the # races has a} result in our sources."
    open: "{races:# more has|# more have} no result in our sources."
  race: {undecided: "{race} has no result in our sources, so it is shown and not scored."}
  method: {undecided: "No result in our sources, so shown and not scored:"}
  finding:
    undecided: No race has a result in our sources, so nobody has a score {where}.
    open:
      races: "{races:# race has|# races have} no result here or only a provisional one"
      tie: "{races}, and could break the tie."
      tie_and_others: "{races}, and could break the tie or put {names:or4} level or ahead."
      others: "{races}, and could put {names:or4} level or ahead."
      safe: "{races}, but no outcome there would change the leader."
  totals:
    open: The results in our sources do not settle whether {candidate} won enough {totals} for control.
    range: "{candidate} ended with {low} to {high}, as some races have no result in our sources."

score:
  log_total: Log score, bits
  log_mean: Bits a race
  brier: Brier
  bias: Bias
  called: Called
  log_loss: Log loss
  log: Log score, bits
  error: Error

column:
  rank: Rank
  forecaster: Forecaster
  race: Race
  races: Races
  winner: Winner
  chance: Chance given
  coverage: Coverage
  behind: Behind by
  dated: Dated
  subset: Subset
  result: Result

kind: {model: Model, market: Market, ratings: Ratings, other: "Gives {gives}"}
gives: {chances: chances, picks: picks, shares: vote shares, totals: totals}
status: {final: Final, provisional: Provisional, overridden: Overridden, undecided: Undecided}
quantity: {share: share of all votes, two_party: two-party share, margin: margin}
subset:
  all: All races
  shared: Races everyone forecast
  nearly: "{name} (shared)"
  quoted: “{name}”
  hindsight: Chosen from the results
yardstick:
  coin: Coin flip
  average: Average of the forecasters
  row: "Yardstick: {name}"

mark:
  ratings: "{name} (ratings)"
  adjusted: "{name} (adjusted)"
  figure: adjusted
  group: as a group
  floor: floor
  unranked: shown, not ranked
  old: old
  not_final: not final

common:
  part: "{part} of {whole}"
  races: "{races:# race|# races}"
  races_won: races
  in_all: in all
  zero: "−∞: {name} gave the winner no chance in {races}."
  zero_some_days: "−∞: on some days, {name} gave the winner no chance in {races}."
  zero_too: So did {others:# other|# others}, in some race.
  source: Source
  "yes": "Yes"
  "no": "No"
  undated: Undated
  final: Undated, taken as final
  no_forecast: None before the cut-off
  partly_undated: "{dates}; {undated} undated"
  stale: "{races} over {days} days old"
  choose: Choose a race for its page.

origin:
  line: "{lines:line|lines} {numbers}"
  row: "{lines:row|rows} {numbers}"
  record: "{lines:record|records} {numbers}"

rule:
  all: Every race in the results.
  shared: Races that every forecaster covered.
  nearly: The races of that subset that its nearly complete forecasters share.
  office: Races whose office is {office}.
  own: Races {tests:100}.
  list: on a list that the site's author chose
  covered: that {name} covered
  except: outside “{subset}”
  where: where {tests:100}
  contested: where at least {forecasters:one forecaster|# forecasters} gave some candidate between {low}% and {high}%
test:
  is: "{column} is {value:or100}"
  not: "{column} is not {value:or100}"
  min: "{column} is at least {value}"
  max: "{column} is at most {value}"
  blank: blank

finding:
  nobody: This election has no forecaster yet.
  undecided: No race has been decided yet, so nobody has a score {where}.
  unranked: "Nobody is ranked: no decided race has a forecast that may be ranked."
  incomplete: "Nobody is ranked: no forecaster covered all {races:# decided race|# decided races}, and they have too few in common."
  where:
    election: in this election
    election_so_far: so far
    offices: in the {names} races
    offices_so_far: in the {names} races so far
    subset: in “{names}”
    subset_so_far: in “{names}” so far
  score:
    log_total: "{value:2} bits"
    brier: a Brier score of {value:4}
    called: "{value} called"
  on_all: over {races:# race|# races}
  on_shared: on the {races:# race|# races} that everyone forecast
  on_nearly: on {races} of the {whole} races
  only: "{names} is the only forecaster ranked {where}, with {score} {scope}."
  best: "{names} scored best {where}, with {score} {scope}."
  tie: "{names} tied for the best score {where}, with {score} {scope}."
  brier: "{names:4} {names:has|share} the best Brier score {where}, {scope}."
  called: "{names} called the most races {where}: {called} of the {races} compared."
  ties: The leader had a tie in {ties:# race|# races}, where a winner counts in part.
  no_chances: "Nobody gave chances {where}. {names:3} called the most of them, {called} of {races}."
  next: "{names:3} came next, with {called}."
  offices:
    only: Only {names} is ranked {where}.
    best: "{names:3} scored best {where}{by}."
    brier: "{names:3} had the best Brier score {where}, where all scored −∞."
    called: "{names:3} called the most winners {where}{by}."
    by: {log_total: ", by {gaps} bits", brier: ", by {gaps} in Brier score", called: ", by {gaps}"}
  ahead:
    log_total: That is {gap:2} bits ahead of {names:3}.
    brier: That is {gap:4} ahead of {names:3}.
  means:
    times: A lead of {bits:2} bits means that {name} gave the real winners, taken together, {ratio} times the chance that {rival} did.
    slight: A lead of {bits:2} bits means that {name} gave the real winners, taken together, barely more chance than {rival} did.
    vast: Each bit of a lead doubles the chance given to the real winners, taken together, so {bits:2} bits is over a billion times.
  beaten: "{name} did better than {leader} on the {races:# race|# races} that both forecast."
  beaten_in: "{name} did better than {leader} {where}, on the {races} that both forecast."
  beaten_too: So did {names}, on the races that each of them shares with the leader.
  dropped: The ranking leaves out {races:4}, which some of those ranked did not forecast in this site's data.
  plain: Of the {ranked} who cover all {races}, {names:3} did best.
  plain_alone: Only {names} covers all {races}.
  rank: It is number {rank} of {ranked} on “{subset}”.
  joint: It shares rank {rank} of {ranked} on “{subset}”.
  rank_so_far: It is number {rank} of {ranked} on “{subset}” so far.
  joint_so_far: It shares rank {rank} of {ranked} on “{subset}” so far.
  zeros: It gave the winner no chance in {races:4}.
  all_zeros: Every ranked forecaster scored −∞, by giving a winner no chance ({races:4}).
  elsewhere:
    log_total: "{names:4} {names:has|share} the best log score on {subsets:3}."
    brier: "{names:4} {names:has|share} the best Brier score on {subsets:3}."
    called: "{names:4} called the most races of {subsets:3}."
  open:
    races: "{races:# race is|# races are} undecided or provisional"
    tie: "{races}, so the tie may not last."
    tie_and_others: "{races}, so the tie may not last, and {names:or4} could still catch up."
    others: "{races}, and {names:or4} could still catch up."
    safe: "{races}, but no outcome there would change the leader."
  luck:
    its_lead: Its lead
    the_lead: The lead of {name}
    every_rival: every ranked rival
    some_rivals: "{some} of its {rivals} ranked rivals, including {name},"
    no_swing: No swing between races can be modelled here, so luck cannot be ruled out.
    beyond: "{lead} over {rivals} is more than luck alone would plausibly give."
    beyond_if: "{lead} over {rivals} is more than luck alone would plausibly give, if only {first} swings."
    within: "{lead} over {rivals} is within what luck would give."
    not_shown: "{lead} over {rivals} is not shown to be beyond luck."
    despite: Despite −∞ in {races:4}, {names:3} did better on the Brier score.
    nowhere: No leader is shown to be ahead of all its rivals by more than luck.
    somewhere: Only {where} is the leader ahead of all its rivals by more than luck would plausibly give.
    everywhere: Each leader is ahead of all its rivals by more than luck would plausibly give.
    no_test: Races called have no test for luck. Those who gave chances are compared pair by pair.
    no_leader: There is no sole leader, so the forecasters are compared pair by pair.

home:
  title: Who forecast each election best?
  finding: Forecasts of {elections:# election|# elections}, scored against the results.
  forecasters: "{forecasters:# forecaster|# forecasters}"
  read: See every forecast and score
  find_region: Find your state or region
  earlier: Earlier elections
  grid: Each forecaster's rank, on the races that it could be ranked on
  unranked: not ranked
  records: Track records
  evidence: >-
    Forecasters are compared only where they met. Races on one day tend to miss together, so the
    evidence is the number of election days, not the number of races. A few days settle little.
  repeated: An election that appears twice on this site counts once in these comparisons.
  track-record: "Download these pairs: {links}."
  front: The field is large, so each pair holds one of the {front} who were ranked most often and highest.
  pooled-calibration: "Download pooled calibration: {links}."

rivalries:
  caption: Each pair, on the races that both forecast
  rival: Rival
  days: Election days
  ahead: Days ahead
  behind: Days behind
  gap: Brier gap
  picks_note: A day goes to whoever called more of those races.
  note: >-
    A day goes to the better log score or, if either is −∞, the better Brier score. Without chances,
    it goes to more races called. A negative Brier gap favours the first forecaster.

record:
  title: "{name}: track record"
  appears: "{name} appears here on {days:# election day|# election days}."
  unranked: It was not ranked against anyone.
  firsts: It came first in {firsts} of the {elections:# election|# elections} in which it was ranked.
  first: It came first where it was ranked.
  not_first: It did not come first where it was ranked.
  partial: In {election}, that was on only {races} of the {whole} races.
  not_final: Not all of those results are final.
  twice: Where an election appears twice, the config with more forecasts counts.
  caption: "Scores from different elections are not comparable: some elections are harder to call."
  election: Election
  called: Share called
  zeros: "−∞ in {election}: it gave the winner no chance in {races}."
  rivals: Against the others
  front: The field is large, so these are only the {front} who were ranked most often and highest.
  calibration: Calibration, pooled
  pooled: >-
    All of its forecasts here, taken together. They come from {days:# election day|# election days},
    and one day's races miss together, so the curve is far less certain than its number of races
    suggests.
  every_candidate: Where a race had more than two candidates, every candidate's probability is included.

election:
  nav: Who scored best?
  as_of: forecasts as of {cutoff}
  leaderboard: Leaderboard
  further: "{subsets:# more subset|# more subsets}"
  empty: "No race belongs to this subset. Its rule: {rule}"
  totals: Seats and control
  see_totals: Every estimate and interval, against the result
  see_votes: Each forecaster's miss for each party
  offices: Who did best in each office
  nearly: >-
    Ranked on {races} of the {whole} races: those shared by the ranked forecasters, who each cover
    at least {share}% of them.
  dropped: The {races:# race|# races} left out
  plain: The leaderboard on all {races} races
  all_members: All {races:# race|# races} of this subset
  pickers: Those who only picked winners have no score but the races called.
  raters: The ratings
  raters_text: A rating is a word, and not a chance. Each rater's categories are shown with who won them.
  favourites_caption: A race without a winner shows the favourite.
  picks_caption: A name is a pick, shaded if it was wrong.
  reading:
    log: "The log score is the headline: nearer 0 is better. A lower Brier score or log loss is better."
    brier: "The Brier score is the headline: lower is better. A log score nearer 0, or a lower log loss, is better."
    called: Ranks go by the races called, and a tie between two parties counts a half. A count has no test for luck.
  bias: A positive bias means that {first} did better than forecast.
  coverage: Only those who covered every decided race here can be ranked, and a total over fewer races is not comparable.
  hindsight: >-
    These races were chosen from the results. Choosing by the outcome favours some forecasts over
    others, so this is not a fair ranking.
  weighted: Weighted by {weight}
  weighted_caption: "{subset}, weighted"
  members: The {races:# race|# races} in this table
  see_method: The method page has the details.
  floor: The log score uses no probability below {floor:%}. That floor touches {forecasts:# forecast|# forecasts}.
  ratings: "{name} gave ratings, and this site's author turned them into chances."
  adjusted: This site's author put chances in the place of some figures that {name} published.
  stale: "Forecasts over {days} days older than the cut-off: {names}."
  stale_one: "{name} in {races:# race|# races}"
  where: Who won, and how surprising it was
  see_regions: Each state or region has a page too.
  map: The map
  misses: The largest misses
  misses_caption: The lowest chances given to a winner
  leads: Where the lead was won and lost
  against: Against {name}
  deeper: Go deeper
  races: Every race
  races_caption: The chance that each forecaster gave to the winner. A shaded cell is a chance below 50%.
  bold: The highest is in bold.

regions:
  title: States and regions
  all: Find yours
  finding: What happened in each of {regions:# region|# regions}, and who saw it coming.
  chances:
    hardest: "{names:3} {names:was|were} hardest to call: the winners there were given {p:%} on average."
    column: Chance given to winners
    map: The chance given to the winners, in each state
    tip: winners given {p:%} on average
    caption: A surprise is a winner who was given under {low}% on average.
  picks:
    hardest: "{names:3} {names:was|were} hardest to call: {p:%} of the picks there were right."
    column: Picks that were right
    map: The share of the picks that were right, in each state
    tip: "{p:%} of the picks were right"
    caption: A surprise is a winner whom under {low}% of the forecasters picked.
  mixed: In an election of picks, the share of forecasters who picked the winner stands for the chance.
  note: An average, with each election counting once. Choose one for its page.
  under: Under {p}%
  between: "{low} to {high}%"
  over: Over {p}%
  column: {region: State or region, upsets: Surprises, elections: Elections}

region:
  finding: "{election}: {finding}"
  undecided: "{races:The race is not|None of the # races is} decided yet."
  open: "{races:# more is|# more are} undecided."
  swept: "{name} won every race here, {races} in all."
  swept_so_far: "{name} won every decided race here, {races} in all."
  won_so_far: Of the {races} decided races here, {shares:4}.
  rest: others won {won}
  shared: "{name} (shared)"
  won: Of the {races} races here, {shares:4}.
  share: "{name} won {won}"
  chances:
    upset: The greatest surprise was {race}, where {winner} had been given {p:%} on average.
    calm: "There was no surprise: even in {race}, {winner} had been given {p:%} on average."
  picks:
    upset: The greatest surprise was {race}, where {p:%} of forecasters picked {winner}.
    calm: At least {p:%} of forecasters called each of them.
  best: "{names:3} did best here."
  best_on: "{names:3} did best here, on the {races:# race|# races} that the ranked forecasters share."
  board: "{region}: {races:this race|these # races} alone"
  board_on: "{region}: the {races} of these {whole} races that the ranked forecasters share"
  whole: That is for the whole election.

preview:
  ruled_out: Ruled out the winner in {races:2}
  not_final: Not final
  offices: "Each office's leader: {score}"
  reading:
    log_total: Log score in bits. A shorter bar is better.
    brier: Brier score. A shorter bar is better.
    called: Races called. A longer bar is better.

picks:
  tie: "{names:or3} (tie)"
  picked: Picked
  won: Won
  all_picked: All picked
  calls: Races called
  calls_caption: Everyone, by how many of their picks or favourites won
  shared: Of the {races} compared
  own: Of its own races
  seats: Races picked against races won
  seats_caption: How many each party was picked to win. In brackets, how far above or below its wins in the same races that was.
  missed: The races that everyone missed
  missed_caption: Nobody picked the winner in {races:# race|# races}.
  pairings: Picked against won
  pairings_caption: A row for the party that it picked, and a column for the party that won. Bold is right.
  own_misses: The races that it missed
  own_misses_caption: "{races:# race|# races} in which its pick lost, or was a tie"

upsets:
  title: Upsets, expected and actual
  meaning: >-
    An upset is a race that a forecaster's own favourite lost. Every forecast expects some: of ten
    favourites at 80%, two should lose.
  caption: Each forecaster on its own races
  expected: Expected
  actual: Actual
  reading: Its favourites won
  about: About as often as it said
  fewer: More often than it said
  more: Less often than it said
  caveat: Races miss together, so one election can bring far more upsets than expected, or far fewer, to a sound forecast.
  sentence: By its own chances, {expected:1} of its {races} favourites should have lost, and {actual} did.
  so_about: That is about as many.
  so_fewer: So in this election it was more cautious than it needed to be.
  so_more: So in this election it was too sure.

totals:
  title: Seats and control
  finding: Forecasts of {totals}, against the result.
  won: "{candidate} won enough {totals} for control."
  lost: "{candidate} won too few {totals} for control."
  open: It is still open whether {candidate} will win enough {totals} for control.
  result: "{candidate} ended with {low}."
  range: "{candidate} can still end with {low} to {high}."
  needs: Control takes {needed}.
  would: "{candidate} would win control"
  would_not: "{candidate} would not win control"
  surest: "{most:3} {most:was|were} surest that {what}, at {high:%}, and {least:3} least sure, at {low:%}."
  unexpected: "Nobody expected that {what}. {most:3} came nearest, at {high:%}."
  as_sure: "{most:3} gave a chance of {high:%} that {what}."
  estimates: "For {candidate}, {estimates:the one estimate was|the # estimates were} {span}."
  low: "{estimates:The one estimate|Every estimate} for {candidate} ({span}) was too low, by {by}."
  high: "{estimates:The one estimate|Every estimate} for {candidate} ({span}) was too high, by {by}."
  low_at_least: "{estimates:The one estimate|Every estimate} for {candidate} ({span}) is too low, by at least {by}."
  high_at_least: "{estimates:The one estimate|Every estimate} for {candidate} ({span}) is too high, by at least {by}."
  closest: "{names:3} came closest, off by {miss}."
  held: The result was inside {held} of {intervals:# interval|# intervals}.
  parties: Of the {ranked} who gave all {parties} parties, {names:3} came closest overall, off by {miss:1} a party.
  level: "{level}%"
  for: for {candidate}
  "on": On {parties:3}
  chance: Chance of control for {candidate}
  control_caption: Control is scored as one race. Nearer 0 is better.
  unscored_caption: Control is not settled, so it is not scored.
  caption: The total for {candidate}. The error is the result minus the estimate.
  open_caption: The total for {candidate}. It is not final here, so it is not scored.
  interval_caption: A lower interval score is better, among intervals of one level.
  parties_caption: Each party's estimate. Only those who gave every party are ranked, by their average miss.
  one_observation: A total is one observation, so it cannot show whether a forecaster was skilled or lucky.
  column:
    total: Total
    control: Chance of control
    estimate: Estimate
    error: Error
    interval: Interval
    covered: Held the result
    interval_score: Interval score
    crps: CRPS
    percentile: The result's percentile

head-to-head:
  title: Head to head
  finding: Each pair of forecasters, on the races that both of them forecast.
  leader: "{names} against each of the others, on the races that both of them forecast."
  others: The field is too large to list every pair.
  caption: Whoever did better comes first.
  ahead: Ahead
  behind: Behind
  by: By
  first: Its score
  second: The other's
  level: level
  note: Each row is on its own set of races, so compare scores along a row and not down a column.
  picks: A pair goes by races called unless both gave chances.

race:
  undecided: "{race} is undecided, so it is shown and not scored."
  won: "{winner} won {race}."
  called: "{winner} is the provisional winner of {race}."
  group: Forecasts are scored on {names} together.
  either: "{names:or3}"
  nobody: Nobody gave it a probability.
  picked:
    all: "{picks:The one pick|Every pick} was right."
    none: "{picks:The one pick|Every pick} was wrong."
    some: "{right} of {picks} picks named the winner: {names:4}."
  picks_caption: Who each forecaster picked to win
  shares_caption: Forecast shares of the vote, in per cent
  one: "{name} put the chance of that at {p:%}."
  everyone: Every forecaster put the chance of that at {p:%}.
  range: "{most:3} gave that the highest chance, {high:%}, and {least:3} the lowest, {low:%}."
  counted: Counted in {subsets:500}
  belongs: Belongs to {subsets:500}
  corrected: "The result was corrected: {reason}"
  region: "{region} in every election"
  count: The vote.
  candidate: Candidate
  votes: Votes
  share: Share
  margin:
    both: "{winner} beat {rival} by {votes:# vote|# votes}, or {points:2} points."
    votes: "{winner} beat {rival} by {votes:# vote|# votes}."
    points: "{winner} beat {rival} by {points:2} points."
  by_points: by {points:1} points
  by_little: by under 0.1 points
  rest: All others together
  overtaken: The results name {winner} as the winner, though not with the most votes in this count.
  votes_caption: Forecasts of the {quantity} for {first}, in points. The error is the result minus the forecast.
  chances: Each forecaster's chances.
  caption: Nearer 0 is better for every score.
  error: The error is the outcome for {first} minus the chance given.
  campaign: Over the campaign
  campaign_caption: The chance given to {name} at the end of each day
  sources: Where the numbers came from
  sources_caption: The file and line behind each figure
  file: File and line
  rated: rated it {rating}
  left: without {text}, whose old price was {value:%}
  stands_for: “{text}” is read as {value:%}
  summed: "(summed to {total:4})"
  called_here: a call, and not a final result
  set_here: set by this site's author
  others: Other races

forecaster:
  none: "{name} has no forecast from before the cut-off."
  covers: "{name} covers {races:# race|# races}."
  no_rank: It has no rank on “{subset}”, which takes the same kind of forecast in every race there.
  only_shown: Ratings are shown, and not scored.
  whole: "{name} has no forecast of single races here, only of the election as a whole."
  no_picks: Its shares give no pick in a decided race.
  void: In {races:# more|# more}, its shares name no winner.
  picked: "{name} called {called} of its {races:# race|# races}."
  totals_caption: The error is the result minus the estimate.
  votes: The vote
  votes_caption: In points, on the races shared with the others. A negative shared miss means that it overrated the party.
  typed: Typed in by this site's author, with no date.
  typed_dated: Typed in by this site's author, dated {dates}.
  none_decided: None of them is decided yet.
  scored: "{name} scored {bits:2} bits over {races:# race|# races}, and its favourite won {called} of them."
  unranked: "{kind}, not ranked"
  coverage: "{covered} of {races:# race|# races}"
  record: Track record
  ratings: Wins by rating
  ratings_caption: Who won the races in each category
  rating: Rating
  scored_as: Scored as
  errors: Which way it missed
  parties_caption: Each party where it stood. A positive bias means that it did better than forecast.
  party: Party or candidate
  expected: Wins expected
  wins: Wins
  extremes: Worst and best races
  worst: "Worst: the lowest chances that it gave to a winner"
  best_alone: "Best: the highest chances that it gave to a winner"
  best: "Best: where it gave the winner more than every other forecaster did"
  margin: Points above the next
  never_best: In no race did it give the winner more than every other forecaster did.
  calibration: Calibration
  calibrated: >-
    A forecaster is calibrated if the things that it gives 70% happen about 70% of the time. A lower
    Brier score does not show better calibration, because that score also rewards telling winners
    from losers. One election is little evidence either way.
  two_way: "Shown here: the chance given to {first} in each race."
  pooled: >-
    Shown here: every candidate's probability, pooled. The Brier score below is therefore an average
    over candidates, and may differ from the leaderboard's.
  band: In the band, only {first} swings across races.
  read_from: Read from {files:2}.
  read_from_dated: Read from {files:2}, dated {dates}.
  overround: Its prices were divided by their sum. The overround, or how far that sum exceeds 100%, averaged {points:+1} points.

calibration:
  caption: "The Brier score in three parts: miscalibration − discrimination + uncertainty"
  part: Part
  value: Value
  meaning: What it measures
  name:
    miscalibration: Miscalibration
    discrimination: Discrimination
    uncertainty: Uncertainty
    brier: Brier score
  means:
    miscalibration: What better-chosen probabilities, in the same order, would have saved. Lower is better.
    discrimination: How well it told winners from losers. Higher is better.
    uncertainty: How mixed the outcomes were, whoever forecast them.
    brier: Over {forecasts:# probability|# probabilities}.
  bins: Forecasts in steps of {step}%
  bin: "{low}% to under {high}%"
  last_bin: "{low}% to {high}%"
  forecasts: Forecasts
  average: Their average
  happened: Happened
  share: Share

forecasters:
  title: The forecasters
  listed: The {forecasters:# forecaster|# forecasters} on this site, what each gave, and when.
  finding: "{beat} of {scored:# scored forecaster|# scored forecasters} beat a coin flip on the log score."
  caption: Who is scored, and as of when
  kind: Kind
  skill: Against the yardsticks
  yardsticks: >-
    A yardstick is a forecast that takes no skill, and it is never ranked. The coin flip gives even
    odds to the candidates in the running. The average takes the mean of the forecasters'
    probabilities. Each forecaster is measured on its own races, and above 0 is better than the
    yardstick.
  skill_caption: Brier skill is the share of the yardstick's error that was removed.
  gained: Bits gained
  brier_skill: Brier skill
  calibration: Calibration and discrimination
  parts: >-
    The Brier score is miscalibration, minus discrimination, plus the uncertainty of the races
    themselves. So the forecaster with the lowest score need not be the best calibrated.
  pooled: Every candidate's probability is pooled here, so these scores may differ from the leaderboard's.
  parts_caption: Lower miscalibration and higher discrimination are better. Each is on the forecaster's own races.

luck:
  title: Is the lead luck?
  infinite: A gap in bits is then infinite, so that pair is judged by the Brier score.
  meaning: What luck means here
  equals: >-
    Suppose that two forecasters were equally skilled, with the truth lying between their forecasts.
    One would still come out ahead. We ran that election {draws} times, and noted the range in which
    {level}% of the gaps fell. A lead is beyond luck only if it is outside that range against every
    rival. A lead inside the range does not show that the two are as good as each other: it shows
    that one election cannot separate them.
  swing: >-
    Races miss together: when the polls are wrong in one place, they tend to be wrong in the same
    way elsewhere. So each simulated election has one swing that all races share. How strongly they
    share it is an assumption, called ρ. We lead with {leading}, and also show {others}. At 0, races
    are independent.
  several: >-
    With more than two candidates, only {first} swings. The others share the rest in proportion.
    Where a gap turns mostly on the others, that understates luck, and no lead is claimed.
  no_side: >-
    No candidate is named as the side that a swing would favour, so only independent races (ρ = 0)
    can be simulated. That understates luck, and no lead is claimed from it.
  pairs: Every pair
  leader_pairs: The leader against each rival
  leader_caption: On all the races that both covered, with whoever did better first.
  pairs_caption: Every pair on all the races that both covered, with whoever did better first.
  tab: {log_total: "Bits, ρ = {correlation}", brier: "Brier, ρ = {correlation}"}
  ahead: Ahead
  behind: Behind
  gap: Lead
  range: Luck gives
  outside: Beyond luck?
  verdict:
    beyond: "Yes: outside the range"
    inside: "No: inside the range"
    held: "Not shown: it is outside only through near-certain forecasts"
    others: "Not shown: it turns on others than {first}, whose swing is not modelled"
    no_swing: "Not judged: no swing is modelled"
    infinite: "Not judged: {name} scored −∞, so see the Brier score"
    both_zero: "Not judged: both scored −∞, so see the Brier score"
  chance: >-
    Even among equals, about one comparison in {odds} falls outside its range. For the range in
    bits, forecasts are first held between {low:%} and {high:%}, and a gap is outside only if it
    stays so with them held.
  subsets: In each subset
  subsets_caption: Each subset's leader, at ρ = {correlation}
  best: Scored best
  lead: The lead is
  hindsight: "Not judged: the races were chosen from the results"
  shared: Shared
  beyond: Beyond luck
  within: Not shown to be beyond luck against {names:3}

rules:
  title: Does the winner change?
  first: First
  joint_leaders: one of the joint leaders
  stays: "Not under the {ways} ways of scoring tried here: all put {name} first."
  changes: It can. Of the {ways} ways of scoring tried here, {kept:# puts|# put} {name} first and {lost:# does|# do} not.
  absent: Under {ways} more, {names:4} {names:lacks|lack} the forecasts to be ranked.
  unranked: "{names:4} {names:lacks|lack} some races, and so {names:is|are} not ranked in all of them."
  few_pivots: Leaving out {races:or} alone would change the leader.
  many_pivots: Leaving out any one of {races} races would change the leader.
  caption: Ranks under each choice. Every row changes one thing from {score} on “{subset}”.
  together: These are the ranks on “{subset}”, with all offices together.
  by: {log_total: the log score, brier: the Brier score, called: races called}
  choice: Choice
  choices:
    rule: "{score}"
    weights: "{score}, weighted"
    floor: Floor of {value:%}
    no_floor: No floor
    cautious: Ratings read more cautiously (log-odds halved)
    bold: Ratings read more boldly (log-odds doubled)
    subset: "Only: {subset}"
    cut-off: "{value:# day|# days} before"
  log_total: Log score
  brier: Brier score
  note: >-
    A floor is the lowest probability that the log score will use. A dash means that the forecaster
    did not cover every race in that row.
  pivots: Does it rest on one race?
  pivots_caption: Races whose removal changes the leader
  without: Without
  leader: The leader would be
  one_race: "Yes: only one race is scored."
  no_pivot: No. By {score}, the leader is the same whichever single race is left out.
  murphy: Under every scoring rule at once
  thresholds: >-
    Imagine someone who acts on a forecast whenever its probability passes their own threshold. This
    Murphy diagram shows what each forecaster would have cost them. Every fair scoring rule is an
    average of these losses, so a line that is lowest everywhere wins under all of them.
  murphy_caption: Average loss at each threshold
  threshold: Threshold

campaign:
  title: Who was right early?
  early: "{days:# day|# days} before the election, {names:3} led the {ranked} forecasters then ranked."
  nothing: The forecasters have no days and decided races in common to average over.
  alone: "{names} averaged {bits:3} bits a race over {days:# day|# days} and {races:# race|# races}."
  alone_zero: Over {days:# day|# days} and {races:# race|# races}, {names} at some point gave a winner no chance.
  all_zero: Over {days:# day|# days} and {races:# race|# races}, every forecaster at some point gave a winner no chance.
  best: >-
    Averaged over the {days:# day|# days} and {races:# race|# races} that {forecasters} forecasters
    share, {names:4} {names:has|share} the best score, {bits:3} bits a race.
  daily_caption: Bits a race on each day, with the Brier score in brackets
  days_before: Days before
  window: Averaged over the campaign
  carried: >-
    Each day is scored on the forecast that stood that day: an old forecast is carried forward, and
    never back. The table averages those scores. The days repeat one another, so they add no
    evidence about luck.
  window_caption: "{first} to {last}, on the days and races that these forecasters share"
  absent: "Left out, for lack of ranked forecasts dated across this window: {names:10}."
  horizons: The leaderboard at earlier dates
  horizon: "{days:# day|# days} before"
  horizon_caption: "{days:# day|# days} before the election"

whole-map:
  title: Who saw the whole map?
  real_map: the real map
  some_races: the winners of {races:# race|# races}
  drew: "{name} drew {what} in {matches} of {draws} simulations, which scores {bits:2} bits."
  never: "{name} drew {what} in none of {draws} simulations."
  more: "{forecasters:# more is|# more are} in the table."
  undecided: No race that the simulations cover has been decided yet.
  meaning: >-
    Adding up the scores of single races is fair, but it ignores whether a forecaster knew that
    races move together. The map score does not. It is the log of the share of the forecaster's own
    simulations that got every decided race right.
  caption: Nearer 0 is better. Compare forecasters only if they cover the same races.
  score: Map score, bits
  summed: Summed score, bits
  matches: Matches
  below: below {bound:2}
  few: too few to rely on
  error: >-
    ± is the standard error that comes from having only so many simulations. With no match there is
    only a bound, which holds with {level}% confidence.
  near: How near the simulations came
  energy: >-
    The energy score gives credit for near misses too. It is the average distance from a simulation
    to the result, less half the average distance between simulations.
  energy_caption: "Energy score: lower is better"
  on_winners: On who won
  on_shares: On vote shares, in points
  subsample: The distance between simulations comes from a seeded subsample of {draws} of them.
  total: The total
  bin: "{start} to under {end}"
  crps_caption: The CRPS is like an average miss in the total. Lower is better.
  crps: CRPS
  average: Average
  middle: Middle {level}%
  percentile: The result's percentile

votes:
  title: How close was the vote?
  apart: The vote forecasts have no race in common, so they are not compared.
  missed: "{name} missed the {quantity} for {first} by {points:1} points on average."
  closest: Of the {forecasters} who forecast the {quantity} for {first}, {name} came closest, missing by {points:1} points on average.
  above: The result ran {points:1} points above its forecasts across {races:# race|# races}.
  below: The result ran {points:1} points below its forecasts across {races:# race|# races}.
  all_over: Every forecast of the vote overrated {party}, by {points} points a race.
  all_under: Every forecast of the vote underrated {party}, by {points} points a race.
  one_over: "{name} overrated {party} most, by {points} points a race."
  one_under: "{name} underrated {party} most, by {points} points a race."
  heading: "{first}: {quantity}"
  by_party: Which parties were misjudged
  by_party_caption: The shared miss, where a minus means overrated. In brackets, the average miss in either direction.
  meaning: >-
    Errors are the result minus the forecast, in percentage points. The shared miss is their
    average: the part that all races had in common. Only forecasts of the same quantity are
    compared, on the races that all of them cover.
  caption: Errors over {races:# race|# races}. Nearer 0 is better.
  average: Average miss
  shared: Shared miss
  remaining: Miss without it
  same_way: Missed the same way
  intervals_caption: "{level}% intervals. The interval score is the width plus a penalty for misses: lower is better."
  interval: Interval score
  held: Held the result
  width: Width
  by_race: Race by race
  by_race_caption: Each forecast beside the result
  forecast: Forecast
  low: Low
  high: High

explorer:
  title: Explore the races
  finding: Pick any set of races, and see who scored best on them.
  no_script: Picking races needs JavaScript. The table shows all races, and the election's page has each one.
  start: Start from
  own: Your own choice
  clear: Clear
  weight: Weight by {weight}
  share: Copy link
  caption: The leaderboard on the chosen races
  warning: Picking races after seeing the results can make anyone look good.
  list: Pick races from the list
  find: Find a race
  only: Pick only those shown
  add: Add those shown
  remove: Remove those shown

method:
  title: How the scoring works
  by:
    log_total: Forecasts are ranked by the chance that they gave to what actually happened.
    brier: Forecasts are ranked by how near their chances came to what actually happened.
    called: Forecasts are ranked by how many winners they picked.
  bits: What a bit means
  halving: >-
    The log score looks at one thing in each race: the chance that a forecast gave to the
    actual winner. Every halving of that chance costs one bit. A score of 0 is perfect, and the bits
    of all races are added up. The way to expect the best score is to publish what you really
    believe.
  example_chance: Chance given to the winner
  example_brier: Brier score, with two candidates
  lead: >-
    A lead of 3 bits means that, multiplied over all races, one forecaster gave the winners 2 × 2 ×
    2 = 8 times the chance that the other did.
  floored: A winner who was given less than {floor:%} is scored here as if given that much.
  infinite: A winner who was given no chance at all scores −∞, and nothing makes up for it.
  log_loss: >-
    Log loss is the same score in another unit, as an average and without the minus sign. A winner
    at 50% costs one bit, or 0.693 of log loss. Most published reviews print it.
  brier: >-
    The Brier score is the squared distance between forecast and outcome, averaged over races. It
    runs from 0, which is perfect, to 1. It forgives a confident miss more than the log score does.
  called: >-
    “Called” counts the races that a forecaster's pick or favourite won, with half a race for a tie
    between two. Three races with one right, one wrong and one tie make 1.5.
  pick: A pick is not a chance of 100%
  pick_text: >-
    A pick says who is likeliest to win, and not how likely: someone who thinks 51% and someone who
    thinks 99% make the same one. Read as 100%, a single miss would be infinitely bad, and 99 races
    right out of 100 would tie with none. So a pick counts only towards races called. It has no log score,
    Brier score, calibration or test for luck.
  top_share: >-
    Where a forecaster gave only shares of the vote, its pick is the top share. With 40% and 35%
    for two parties, the other 25% cannot beat the first, so that is the pick. With 30% and 25%, the
    other 45% could, and there is none.
  nearly: A few missing races do not cost a rank
  nearly_text: >-
    A total over fewer races is not comparable, and nothing is filled in. So those who cover at
    least {share}% of a subset are ranked on the races that they share. If one has all of 100 races,
    and two others each lack a different five, all three are ranked on 90. Should that leave under
    {enough}%, the one with the least coverage drops out. Anyone with fewer races is compared head to
    head, and the finding says so if they beat the leader.
  totals: Seats and control
  totals_text:
    control: >-
      A chance of control is scored as one race. If a party was given 80% and won control, that is
      −0.32 bits and a Brier score of 0.04. It is scored once no open race can change it, and the
      total itself only once it is final. A total is never worked out from single races as if they
      were independent.
    estimate: "An estimate's error is the result minus the estimate: with 52 forecast and 56 won, +4."
    interval: >-
      An interval's score is its width, plus a penalty if the result falls outside: at the 80% level,
      10 for each seat. With 56 won, 47 to 57 scores 10. The narrower 48 to 54 misses by two, and
      scores 6 + 20 = 26. Lower is better, and only intervals of one level compare.
    crps: >-
      A whole distribution gets a CRPS, which is like a miss in seats. Being sure of 52 when 56 are
      won scores 4, and even chances of 52 and 56 score 1. Its median is its estimate, and its middle
      {level}% its interval.
    parties: >-
      Over several parties, the misses are averaged: 10 too many for one and 4 too few for another
      make 7. Forecasters are ranked only on parties that all of them gave.
  shares: The vote, and the miss that races share
  shares_text: >-
    Each party's share is compared with its result, race by race. If it was forecast 40%, 50% and
    30%, and got 34%, 46% and 31%, the errors are −6, −4 and +1 points. Their average, −3, is the
    shared miss: the party was overrated by 3. Their average size, 3.7, is the average miss.
  upsets: Upsets are expected
  upsets_text: >-
    Favourites at 90%, 70% and 60% lose 10%, 30% and 40% of the time, so together they should bring
    0.1 + 0.3 + 0.4 = 0.8 upsets. Many more than expected means that a forecast was too sure, and
    many fewer that it was too cautious, in this election at least. The site calls it about as many
    when the two are within a fifth, or within one upset where at least half of one was expected.
  error: Error is outcome minus forecast
  half: >-
    With several candidates, the squared errors of all of them are added and then halved: chances of
    50%, 30% and 20%, where the first wins, give (0.25 + 0.09 + 0.04) / 2 = 0.19.
  tested: That is why a lead is compared with what one shared swing could produce.
  error_text: >-
    Count a win as 1 and a loss as 0. If {first} is given 80% and wins, the error is 1 − 0.8 = +0.2.
    After a loss, it is 0 − 0.8 = −0.8. The bias is the average error. A positive bias means that
    {first} did better than forecast.
  favourite: One lost favourite does not make a forecast wrong
  favourite_text: >-
    An 80% favourite should lose one time in five. If such favourites never lost, 80% would have
    been the wrong number. A forecast can only be judged over many races.
  perfect: A perfectly calibrated forecast still has error
  perfect_text: >-
    Take 100 races, each forecast at 80%, of which the favourite wins exactly 80. That is perfect
    calibration. The 80 wins each have a Brier score of 0.2² = 0.04, and the 20 losses 0.8² = 0.64.
    The average is 0.16, not 0.
  lower: A lower Brier score is not better calibration
  lower_text: >-
    Someone who says 50% in every race, when each side wins half, is perfectly calibrated and scores
    0.25. Someone who gives every winner 70% is badly calibrated, since their 70% comes true every
    time, and scores 0.09. The Brier score rewards telling winners from losers as well, so each
    forecaster's page splits it into its parts.
  together: Races do not miss independently
  together_text: >-
    When polls underrate a party in one place, they tend to underrate it in the others
    too. A forecaster who happens to lean the right way then gains in dozens of races from one piece
    of luck. Summed scores remain a fair contest, but they are not the probability of the whole map,
    and many races are not many separate tests.
  counted: What was counted
  cutoff: Cut-off.
  cutoff_text: >-
    Each forecaster's last forecast at or before {cutoff} ({zone}) counts, and nothing later. A date
    without a time means the end of that day.
  early: The dated figures of {names:10} count from its start.
  dates: Each forecaster's date is listed.
  undated: Undated forecasts.
  undated_text: "These are taken as final: {names:10}."
  ranking: Ranking.
  ranking_text: >-
    In each subset, only those who covered all of its decided races are ranked, by {score}.
    Missing forecasts are never filled in.
  chosen_score: This site's author chose that score.
  headline: This site's author chose to lead with “{subset}”.
  unranked: This site's author shows {names:100} without a rank.
  floor: Floor.
  floor_text: The log score and log loss, and no other, use no probability below {floor:%}.
  floor_applied: It was applied to {name} in {races}.
  floor_unused: No forecast was that low.
  no_floor: No floor.
  no_floor_text: However small a probability is, the log score uses it.
  normalising: Normalising.
  normalising_text: >-
    Probabilities that do not add up to 1 are divided by their sum. Where only one of two sides is
    given, the other gets the rest.
  normalised: "{name} was normalised in {races:# race|# races}, from {sums}."
  overround: Its average overround is {points:+1} points.
  none_normalised: No forecast needed normalising.
  weights: Weights.
  weights_text: The weighted tables count each race by its {weight}. A weighted total is the weighted average times the number of races.
  ratings: It gives ratings, not probabilities.
  reading: "{rating} as {chances:20}"
  readings: "This site's author, not the rater, reads them as follows: {readings}. The score depends heavily on that reading."
  no_readings: They are shown as wins per category, and not scored.
  window: Window.
  window_from: The author starts the average over the campaign on {day}.
  window_to: The author ends the average over the campaign on {day}.
  total:
    given: "The result is the author's figure: {figures}."
    held: "Not up for election, and added to the races won: {figures}."
    control: "Needed for control: {figures}."
  empty: The author reads “{text}” as an empty cell.
  declared: The winner that the file names counts, whatever the votes say.
  changed: What was left out or changed
  ignored: "Ignored by the author's choice:"
  stands_for: The author reads “{text}” as {value:%}.
  replaced: That sets its chance in {races}.
  left: In {race}, an old price for {name} is left out.
  rest: Whatever chance it gave to nobody goes to {name}.
  midpoint: Each price is the midpoint of a bid and an ask.
  decimal_odds: Each chance is the inverse of its decimal odds.
  fractional_odds: Each chance comes from fractional odds, so that 3/1 is one in four.
  american_odds: Each chance comes from American odds, so that +300 is one in four and −300 three in four.
  summed: The chance for {name} is the sum of {columns:12}.
  dropped: Its rows about {races:20} are left out.
  read_as: The author reads “{text}” as {meant}.
  parties: The chances of one party's candidates are added up.
  issued: Its date is the author's, and not the file's.
  zone: Its times are read in {zone}.
  versus: Its forecast of the vote is worked out from the shares that it gave to both sides.
  results: Results.
  add_up: A candidate's several lines of votes are added up.
  round: Each race's last round decides it.
  may_differ: Votes count as one race's whatever their {columns:or}.
  results_rest: A race that no listed candidate won goes to {name}.
  confirmed:
    counts: The author confirmed that the counts are complete, and that no count means no votes.
    draws: The author confirmed that draws which differ by group are one forecast.
    held: The author confirmed that the ignored races are no part of it, or are among those not up.
    dates: The author confirmed that the dates are right.
    names: The author confirmed that names which might be confused are different candidates.
    parts: The author confirmed that rows which look like totals, rounds or repeats are separate parts of the vote.
    sides: The author confirmed that the candidates' columns are the right way round.
    unit: The author confirmed that the unit is right.
  group: "Scored as a group:"
  group_text: >-
    in {race}, a forecaster counted the winner among the others. Everyone is therefore scored on the
    chance that they gave to {names:20} together.
  undecided: "Undecided, so shown and not scored:"
  provisional: "Scored on a provisional call:"
  corrected: "Corrected:"
  counted_won: "{race} is counted as won by {winner}. The reason: {reason}"
  counted_undecided: "{race} is counted as undecided. The reason: {reason}"
  missing: "No forecast from {name} in this site's data:"
  rows: The sources page counts the rows that were read and left out of each file.
  subsets: The subsets
  subsets_caption: Each subset's rule
  rule: Rule

sources:
  title: Sources and downloads
  finding: Where every figure came from.
  downloads: Downloads
  caption: Every table, at full precision
  some_pairs: There are too many pairs for all, so this holds those that the site compared.
  table: Table
  download: Download
  columns: What each column holds
  column: Column
  meaning: Meaning
  heading: Sources
  results: Results
  map: Map
  simulations: "{name}, simulations"
  total: "{name}: {total}"
  lookup: Other names of the races
  typed: Typed in by this site's author.
  total_rows: "{read:# row|# rows} read and {kept} kept."
  rows: "{read:# row|# rows} read and {kept} kept, covering {races:# race|# races}."
  shapes: "{read:# shape|# shapes} read and {kept} kept, covering {races:# race|# races}."
  dated: Dated {dates}.
  left_out: "Left out: {reasons}."
  files: "{files:# file|# files}, with SHA-256"
  from: From {url}
  software: Software
  credits: >-
    Scored by ballotscore. Charts are made with Altair, and drawn by Vega, Vega-Lite and Vega-Embed
    (BSD 3-Clause licence). The theme is Material for MkDocs (MIT licence), and its search is Lunr
    (MIT licence). All of it is served from this site.
  licences: Licence notices
left_out:
  notes: "{rows} below the table (notes or totals)"
  filter: "{rows} outside the filter ({tests:100})"
  blank: "{rows} blank or repeating the header"
  ignored: "{rows} in ignored races"
  late: "{rows} dated after the cut-off"
  undated: "{rows} undated, with all forecasts after the cut-off"
  rounds: "{rows} from earlier rounds"
  other_races: "{rows} about other races"
  repeats: "{rows} repeating another row"
  trades: "{rows} before another trade at the same time"
  intraday: "{rows} followed by a later price in the same {minutes} minutes"
  backcasts: "{rows} backcasts, run after their date (see {column})"
remark:
  summed: Votes were added up over {columns}.
  no_shape: "Races without a shape: {races:12}."
  empty: "Forecasts that count as missing because of an empty cell: {forecasts}, the first at {origin}."
  no_price: "Times at which a race had too few prices, as when a book was empty, crossed or one-sided: {forecasts}, the first at {origin}."
  no_whole: "Earlier times that are left out because their prices made no whole: {times}."

table:
  scores: The leaderboard of each subset
  weighted_scores: The leaderboards with races weighted
  race_scores: Each forecaster's score in each race
  forecasts: The probabilities that were scored, with the file and line behind each
  subsets: The races in each subset
  compare: Every pair's gap, and the range that luck would give
  races: Each race's region, winner and surprise
  region_scores: The leaderboard of each region
  head_to_head: Each pair's scores on the races that both forecast
  upsets: How many favourites each forecaster expected to lose, and how many did
  picks: The picks that were scored, with the file and line behind each
  calls: Races called by everyone, on its own races and on the shared ones
  pick_outcomes: Who was picked against who won
  seats_picked: How many races each party was picked to win, and won
  missed_races: The races whose winner nobody picked
  total_scores: Each forecast of a total or of control, and its scores
  total_errors: The mean absolute error of totals given for several parties
  decomposition: The Brier score split into miscalibration, discrimination and uncertainty
  reliability: The calibration curves
  calibration_band: At each probability, where a perfectly calibrated curve would lie 90% of the time
  calibration_bins: Forecasts and outcomes in steps of 10%
  robustness: Ranks under other rules, weights, floors, subsets and cut-offs
  pivotal_races: Races whose removal changes the leader
  challengers: Who could still take the lead through the races that are open
  murphy: "The Murphy diagram: the mean loss at each decision threshold"
  yardstick_scores: The scores of a coin flip and of the forecasters' average
  skill: Each forecaster against those yardsticks
  daily_scores: Scores on each day of the campaign
  forecast_history: Each day's new probabilities; in a two-way election, the first candidate's
  horizon_scores: Leaderboards 1, 7, 30 and 90 days before the election
  window_scores: Scores averaged over a common window of days
  map_scores: Scores of the whole map and of the total, from simulations
  total_distribution: The simulated totals of electoral votes or seats
  vote_scores: Errors and intervals of the vote forecasts, in percentage points
  vote_errors: Each vote forecast beside the result, in percentage points
  party_bias: Each party's signed error, where it stood
  ratings: Wins in each rating category

chart:
  name: Forecaster
  only:
    foremost: Of {all} forecasters, the {drawn} best placed in the election are drawn.
    rivals: Of {all} rivals, the {drawn} best placed are drawn.
    closest: Of {all} estimates, the {drawn} closest are drawn.
    first: Of {all} estimates, the first {drawn} are drawn.
  chances:
    title: "{favoured} of {forecasts:# forecast|# forecasts} gave {name} a better than even chance"
    none: None of the {forecasts} forecasts gave {name} a better than even chance
    all: Every forecast gave {name} a better than even chance
    one_all: The one forecast gave {name} a better than even chance
    one_none: The one forecast did not give {name} a better than even chance
    note: The chance given to {name} at the cut-off.
    x: Chance given (longer is better)
    open_x: Chance given
  history:
    title: The chance given to {name} ranged from {low:%} to {high:%}
    flat: The chance given to {name} stayed at {low:%}
    note: The chance given to {name} at the end of each day.
    x: Day
    y: Chance of winning
  calibration:
    title: Miscalibration makes up {part:3} of a Brier score of {brier:3}
    note: Nearer the dashed diagonal is better. Dots are groups of forecasts, sized by count.
    band: A perfectly calibrated curve stays in the grey band {level}% of the time at each point.
    x: Chance given
    y: How often it happened
    tip: "{low}% to {high}%: {happened} of {forecasts} happened"
  luck:
    log_total: bits
    brier: Brier score
    title: In {unit}, luck could explain the gap between {leader} and {inside} of {rivals} rivals
    all: In {unit}, luck could explain the gap between {leader} and each rival
    one: In {unit}, luck could explain the gap between {leader} and {rival}
    outside: In {unit}, {rivals:the gap|every gap} between {leader} and a rival lies outside the simulated range
    of_zeros: "{title}, counting only those who scored −∞"
    without_zeros: "{title}, leaving out those who scored −∞"
    label: over {rival}
    note: The dot is how far {leader} is ahead. The grey bar is where {level}% of gaps between equally skilled forecasters would fall.
    x: Lead in {unit}
    tip: "Lead over {rival}: {lead}. Luck gives {low} to {high}."
  murphy:
    title: Nobody does better than {names:or3} at any threshold shown
    crossing: The lines cross, so the choice of scoring rule can change who wins
    note: The average loss of someone who acts whenever the chance passes a threshold.
    x: Threshold for acting
    y: Loss (lower is better)
  daily:
    title: "{better} of {forecasters:# forecaster|# forecasters} scored better at the end than at the start"
    note: Each day's standing forecasts, scored on the same {races:# race|# races}.
    brier: The Brier score is drawn, because a log score is −∞ on some days.
    x: Days before the election
    y: Bits a race (higher is better)
    brier_y: Brier score (lower is better)
  total:
    title: "{first} won {result} {total}; {name} expected {mean:0} on average"
    open: What {name} expected for {first}
    note: The total in each of the forecaster's own simulations.
    x: "{first}: {total}"
    y: Share of simulations
    tip: "{start} to under {end}: {share:%}"
    result: "Result: {result}"
  estimates:
    low: "{total}: {estimates:the estimate|every estimate} for {candidate} fell short of the result"
    high: "{total}: {estimates:the estimate|every estimate} for {candidate} overshot the result"
    title: "{total}: {below} of {estimates:# estimate|# estimates} for {candidate} fell short of the result"
    none_below: "{total}: no estimate for {candidate} fell short of the result"
    open: "{total}: what the forecasters expected for {candidate}"
    note: The dot is the estimate.
    level: The bar is its {level}% interval.
    levels: The bar is its interval, at the level beside its name.
    x: "{candidate}: {total}"
    label: "{level}% · {name}"
    tip: "{name}: {estimate}."
    interval: "{level}% interval: {low} to {high}."
    result: "Result: {result}"
    control: "Control: {needed}"
  control:
    title: "{total}: how the chance of control for {candidate} moved"
    note: The chance given on each day that has a forecast.
    x: Day
    y: Chance of control
  parties:
    over: "{name} overrated {party} by {points:1} points, the largest miss on any party"
    under: "{name} underrated {party} by {points:1} points, the largest miss on any party"
    note: A dot for each forecaster. Left of the line, the party got less of the vote than forecast.
    x: Result minus forecast, in points a race
    tip: "{name}, {party}: {miss:+1}"
  votes:
    below: "The {quantity} for {first} came in below {most} of {forecasts:# forecast|# forecasts}"
    above: "The {quantity} for {first} came in at or above {most} of {forecasts:# forecast|# forecasts}"
    note: A dot for each race and forecaster, with any interval as a line. Nearer the dashed diagonal is better.
    x: Forecast, in points
    y: Result, in points
    tip: "{race}: {name} said {forecast:1}, and it was {result:1}"
  duel:
    log_total: bits
    brier: Brier points
    title: "{a} gained most on {b} in {won}, and lost most in {lost}"
    never_lost: "{a} gained most on {b} in {won}"
    never_won: "{a} never gained on {b}"
    note: Bars to the right favour {a}.
    sum: They add up to its lead of {lead:2} bits.
    zeros: The Brier score is used, because of a log score of −∞ in {races}.
    x: Gain in {unit}
    others: "{races:# other race|# other races}"
    key: "{name} did better"
    tip: "{race}: {name} by {gain} {unit}"
  region:
    title: How the forecasts missed in {region}
    chances:
      under: In {region}, the chances given to {first} were {points:1} points too low on balance
      over: In {region}, the chances given to {first} were {points:1} points too high on balance
      under_most: "{region}'s forecasts leaned furthest in {election}: on balance, {points:1} points too low for {first}"
      over_most: "{region}'s forecasts leaned furthest in {election}: on balance, {points:1} points too high for {first}"
    picks:
      under: In {region}, the picks gave {first} too few wins, by {points:1}% of the races
      over: In {region}, the picks gave {first} too many wins, by {points:1}% of the races
      under_most: "{region}'s picks leaned furthest in {election}: too few for {first}, by {points:1}% of the races"
      over_most: "{region}'s picks leaned furthest in {election}: too many for {first}, by {points:1}% of the races"
    note: >-
      A dot for each forecaster: the share of the races that the side in brackets won, minus the share
      that it was forecast to win. Right of the line, it did better than forecast. Misses in opposite
      directions cancel out, and these are not points of the vote.
    label: "{election} ({first})"
    x: Won − forecast, % of races
    tip: "{name}: {miss:+1} points"
  errors:
    title: "The chance given to {first} was too high in {over:# race|# races} and too low in {under}"
    note: >-
      The {races} largest signed errors: the outcome for {first} minus the chance given. The title
      counts errors of {least} points or more.
    x: Error (nearer 0 is better)
    over: Overrated
    under: Underrated
    tip: "{race}: gave {first} {p:%}; {winner} won"

map:
  won: "{names} won {won} of {races:# race|# races}"
  tie: "{names:3} each won {won} of {races:# race|# races}"
  chances:
    title: "{who}; {upsets:# winner was|# winners were} given less than an even chance"
    none: "{who}, and no winner was given less than an even chance"
    note: Colour shows who won. It is stronger where the forecasters, on average, gave them less chance.
    tip: "{winner}, given {p:%} on average"
    upset: Under {low}%
    mid: "{low} to {high}%"
    pale: Over {high}%
  picks:
    title: "{who}; most forecasters missed {upsets:# winner|# winners}"
    none: "{who}, and at least half of the forecasters called every race"
    note: Colour shows who won. It is stronger where fewer forecasters picked them.
    tip: "{winner}, picked by {p:%}"
    upset: Picked by under {low}%
    mid: "{low} to {high}%"
    pale: Over {high}%
  no_forecast: "{winner}, with no forecast"
  others: Others ({races})
  error_note: "The signed error: the outcome for {first} minus the chance given. Fainter is better."
  error_tip: gave {first} {p:%}, error {error:+3}
  not_scored: not scored
  over: Overrated by over {least} points
  under: Underrated by over {least} points
  within: Within {least}
  finder: Find a race
  picker: Pick races on the map
  picker_note: Choose a race to add it or take it out.

# What a saved figure says of its data.
figure:
  forecasts: "Forecasts: {names:12}."
  credits: The forecasts and results are credited on each election's sources page.
  open: "Not final: {elections:3}."

# What each column of the downloads holds.
glossary:
  a: The first of a pair of forecasters
  a_score: The score of a, on the races that both forecast
  absolute_error: The average size of the error
  actual: How many favourites lost
  ahead: Which of the pair did better; empty if they are level
  b: The second of a pair of forecasters
  b_score: The score of b, on the races that both forecast
  beyond_luck: Whether the gap is more than luck would plausibly give
  bias: The average error; above 0, the first candidate (or the party named) did better than forecast
  bits_gained: The log score minus the yardstick's
  brier: The Brier score, from 0 (best) to 1
  brier_skill: The share of the yardstick's Brier score that was removed
  called: Races whose winner was the pick or favourite; a tie of two counts a half
  candidate: The candidate or party
  change: The kind of choice that was changed
  choice: What it was changed to
  control_brier: The Brier score of the chance of control
  control_log: The log score of the chance of control, in bits
  correlation: How strongly races were assumed to swing together
  coverage: The share of intervals that held the result
  covered: Whether the interval held the result
  crps: The distance of a whole distribution from the result; lower is better
  day: A day in the election's time zone
  days: How many days are averaged
  days_before: Days before the election
  discrimination: How well winners were told from losers; higher is better
  doubt: Why a gap outside the range is not called beyond luck
  draws: How many simulated elections there are
  election: The election's name in addresses
  energy: How near the simulations came, on who won; lower is better
  energy_shares: The same on vote shares, in points
  error: The result minus the forecast
  estimate: The forecast of the total
  expected: How many the forecaster's own chances imply
  few_matches: Whether too few simulations matched to rely on map_bits
  first_day: The first day that is averaged
  fitted: How often forecasts with that probability came true, smoothed
  forecast: The forecast of the vote, in points
  forecaster: Who made the forecast
  forecasts: How many probabilities are counted
  frequency: The share of them that came true
  gap: The score of a minus that of b
  happened: How many of them came true
  high: The upper end of the interval, range or bin
  interval_score: An interval's width plus a penalty for a miss; lower is better
  intervals: How many intervals are counted
  issued_at: When it was issued, in UTC. A day without a time is that day's last moment in the election's zone, so it can read as the next day
  issued_local: The same in the election's time zone, as the cut-off is
  last_day: The last day that is averaged
  leader_without_it: Who would lead without that race
  level: The chance that the interval was meant to hold the result
  log: The log score of one race, in bits; 0 is best
  log_loss: The average of −ln of the chance given to the winner; lower is better
  log_mean: The log score in bits, averaged over the races
  log_total: The log score in bits, added over the races; 0 is best
  loss: The average loss of acting at that threshold
  low: The lower end of the interval, range or bin
  map_bits: The log score of the whole map, from the share of simulations that matched it
  map_bound: With no match, what map_bits lies below
  map_error: The standard error of map_bits
  matches: How many simulations got every race right
  mean_forecast: The average of those probabilities
  metric: Which score is compared
  miscalibration: What better-chosen probabilities would have saved; lower is better
  name: The race's name
  office: The office that the race is for
  open_races: How many races are undecided or provisional
  p_control: The chance given to control
  p_winner: The chance given to the winner
  part: The share of the pick; under 1 in a tie
  parties: How many parties are averaged
  percentile: The chance given to a total below the result, plus half that of the result
  pick: Who was forecast to win
  picked: Who was picked, or in how many races
  probability: The chance given, from 0 to 1
  published: The rating or text that this site's author turned into a chance
  quantity: Share of all votes, two-party share or margin
  race: The race's code
  races: How many decided races are counted
  rank: The place on the leaderboard; empty if not ranked
  rating: The rater's category
  region: The state or region
  remaining_error: The average size of the error once the shared miss is taken out
  result: What happened
  same_direction: How many races missed the same way as the shared miss
  sd: The standard deviation of the gap that luck alone would give
  share: The share of the simulations
  shared_called: Races called among the shared ones
  shared_error: The average miss on the parties that all gave
  shared_parties: How many parties all gave
  shared_races: How many races the ranked forecasters share
  shared_rank: The rank by shared_error
  signed_error: "The average of result minus forecast: the shared miss"
  source: The file and line
  status: Final, provisional, overridden or undecided
  subsampled: Whether the energy score used a sample of the simulations
  subset: The set of races
  summed_bits: The log scores of the single races, added up
  surprise: The average chance given to the winner; the lower, the greater the surprise
  threshold: The probability above which someone would act
  total: The total's name, or a value of it
  total_high: The 90th percentile of the simulated totals
  total_low: The 10th percentile of the simulated totals
  total_mean: The average of the simulated totals
  total_percentile: Where the real total lies among them
  total_result: The real total
  uncertainty: How mixed the outcomes were
  weight: The race's weight, such as electoral votes
  width: The average width of the intervals, in points
  winner: Who won
  won: How many races they won
  yardstick: A forecast that takes no skill

# What the scripts write in the browser.
script:
  search: Search
  save: Save as
  leaderboard: "Leaderboard: {name}"
  copy: Copy table
  link: Link
  embed: Embed
  done: Copied.
  copy_this: "Copy this:"
  open: Open the full page
  arrows: Arrow keys move within the map, and Tab leaves it.
  unknown: "The link names what this election lacks: {names}."
  leading: "{name} {score}"
  show: Show
  filter: Filter
  filter_rows: Filter rows
  show_all: Show all {rows} rows
  no_match: No match
  some_rows: "{shown} of {rows} rows are shown."
  chosen_group: "{name}: {status}"
  chosen: "{chosen} of {races} races chosen: {names} scored best."
  chosen_brier: "{chosen} of {races} races chosen: every ranked forecaster scored −∞, and {names} had the best Brier score."
  chosen_nobody: "{chosen} of {races} races chosen: nobody is ranked."
  lacking: "{names} {names:lacks|lack} some of these races, and {names:is|are} not ranked."
  sideways: Scroll sideways for more columns →
  copied: Link copied.
  copy_yourself: Copy the address bar to share it.
