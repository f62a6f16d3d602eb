"""Results that give votes and also say who won. What they say decides."""

from dataclasses import replace

from ballotscore.config.load import Entry
from ballotscore.config.models import Results
from ballotscore.election import Ints
from ballotscore.errors import Problems, listed
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.results.lines import person_key
from ballotscore.sources.results.winners import Judge, Outcome
from ballotscore.tabular.reader import Account
from ballotscore.tabular.table import Table


class Declared(Judge):
    """Counts the votes, and takes the winner from a second judge that sees no votes."""

    def __init__(
        self,
        table: Table,
        entry: Entry[Results],
        race: Ints,
        names: list[str],
        candidates: Candidates,
        problems: Problems,
        *,
        exact: bool,
    ) -> None:
        spec, columns = entry.spec, entry.spec.columns

        def without(*dropped: str, **keys: object) -> Entry[Results]:
            kept = columns.model_copy(update=dict.fromkeys(dropped))
            return replace(entry, spec=spec.model_copy(update={"columns": kept, **keys}))

        # An unfinished count or a doubtful name can no longer change who won.
        confirm = spec.confirm if exact else [*spec.confirm, "counts", "names"]
        counts = without("winner", "won", won={}, confirm=confirm)
        super().__init__(table, counts, race, names, candidates, problems, exact=exact)
        # With a row for each candidate, a row's party need not be the winner's.
        party = ["party"] if columns.winner and columns.votes else []
        calls = without("votes", *party, votes={})
        self._calls = Judge(table, calls, race, names, candidates, problems, exact=False)
        self.entry, self.by_votes, self._counted = entry, False, 0
        self._overtaken: list[str] = []

    def decide(self, race: int) -> Outcome:
        field, called = list(self.fields[race].values()), self._calls.decide(race)
        counts = self._by_votes(field, Outcome(called.row))
        key = person_key(called.winner or "")
        for own in field if called.winner and self.spec.columns.votes else ():
            if person_key(self.lines.who(own[0]).name) == key:
                called = self._won_by(self._tally(own)[1])
        votes = counts.votes if counts.top else {}
        if votes and called.winner:
            self._counted += 1
            self._overtaken += [self.names[race]] * (votes.get(called.winner, 0) < counts.top)
        return replace(called, votes=votes, counted=counts.counted, rows=counts.rows)

    def report(self, account: Account, problems: Problems) -> None:
        """A runoff explains a few winners without the most votes, and swapped columns most."""
        found = f"the winner does not have the most votes in {listed(self._overtaken)}."
        if (
            len(self._overtaken) > max(2, self._counted / 2)
            and "counts" not in self.entry.spec.confirm
        ):
            remedy = "Check the columns of votes and the names. If right, add `confirm: counts`."
            problems.add(self.entry.place(), found, remedy)
        elif self._overtaken:
            account.asides.append(f"The named winner counts, though {found}")
