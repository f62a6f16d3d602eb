// The leaderboard on some races, by the scores and rules that the build put in the page.

export function leaderboard({ forecasters, scores, rules }, races, weights) {
  const rows = forecasters.map((forecaster, index) => {
    const covered = races.filter((race) => forecaster.scores[rules.ranking][race] !== null);
    const values = Object.entries(scores).map(([name, { summary }]) => [
      name,
      summarise(forecaster.scores[name], summary, covered, weights),
    ]);
    const row = { ...forecaster, index, races: covered.length, scores: Object.fromEntries(values) };
    return { ...row, ranked: row.ranked && row.races === races.length && !Number.isNaN(row.scores[rules.ranking]) };
  });
  const ranked = rows.filter((row) => row.ranked);
  const merit = (row, name) => row.scores[name] * (scores[name].direction === "higher" ? 1 : -1);
  const rank = (row, name) => 1 + ranked.filter((other) => merit(other, name) > merit(row, name) + rules.tie).length;
  for (const row of rows) row.rank = row.ranked ? rank(row, rules.ranking) : Infinity;
  rows.sort((a, b) => a.rank - b.rank || b.races - a.races || a.order - b.order);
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
