// The leaderboard on some races, by the scores and rules that the build put in the page.

export function leaderboard({ forecasters, scores, rules }, races, weights) {
  const rows = forecasters.map((forecaster, index) => {
    const having = (name) => races.filter((race) => (forecaster.scores[name]?.[race] ?? null) !== null);
    const entered = having(rules.ranking);
    const covered = entered.length ? entered : having(rules.picks);
    // A score of chances is given only if it is on all of the row's races.
    const whole = having(rules.chances).length >= covered.length;
    const values = Object.entries(scores).map(([name, { summary }]) => [
      name,
      whole || name === rules.picks ? summarise(forecaster.scores[name], summary, covered, weights) : NaN,
    ]);
    const row = { ...forecaster, index, races: covered.length, scores: Object.fromEntries(values) };
    const unscored = Number.isNaN(row.scores[rules.ranking]);
    const lacking = forecaster.ranked && entered.length > 0 && entered.length < races.length;
    return { ...row, unscored, lacking, ranked: row.ranked && entered.length === races.length && !unscored };
  });
  const ranked = rows.filter((row) => row.ranked);
  const merit = (row, name) => row.scores[name] * (scores[name].direction === "higher" ? 1 : -1);
  const rank = (row, name) => 1 + ranked.filter((other) => merit(other, name) > merit(row, name) + rules.tie).length;
  for (const row of rows) row.rank = row.ranked ? rank(row, rules.ranking) : Infinity;
  rows.sort((a, b) => a.rank - b.rank || a.unscored - b.unscored || b.races - a.races || a.order - b.order);
  const fallback = ranked.length > 1 && ranked.every((row) => merit(row, rules.ranking) === -Infinity);
  const leaders = rows.filter((row) => row.ranked && rank(row, fallback ? rules.fallback : rules.ranking) === 1);
  return { rows, leaders, fallback };
}

function summarise(values, summary, races, weights) {
  let [sum, total] = [0, 0];
  for (const race of races) {
    const weight = weights && summary !== "count" ? weights[race] : 1;
    if (values[race] === null || !weight) continue;
    sum += weight * Number(values[race]);
    total += weight;
  }
  if (summary === "count") return races.length ? sum : NaN;
  return (sum / total) * (summary === "total" ? races.length : 1);
}
