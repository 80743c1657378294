"""What a filter run says at its end."""

from collections import Counter
from dataclasses import dataclass, field

from spacy_satire.cli.terminal import Tally, count_of, say

from .shards import Outcome

_SHOWN = 10  # hosts, and faults


@dataclass
class Summary:
    tally: Tally = field(default_factory=Tally)
    hosts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    finished: int = 0  # shards

    def add(self, outcome: Outcome) -> None:
        if outcome.fault:
            self.faults.append(outcome.fault)
        else:
            self.finished += 1
            self.tally.merge(outcome.tally)
            self.hosts.update(outcome.hosts)

    def show(self) -> None:
        counts = self.tally.counts
        for error in self.tally.errors:
            say(f"Kept unread: {error}", "yellow")
        for fault in self.faults[:_SHOWN]:
            say(f"Not filtered: {fault}", "red")
        if self.hosts:
            say("Removed most:")
            for host, count in self.hosts.most_common(_SHOWN):
                say(f"{count:>9,}  {host}")
        share = counts["satire"] / max(counts["all"], 1)
        say(
            f"{count_of(counts['all'], 'record')} in {count_of(self.finished, 'file')}: "
            f"{counts['satire']:,} removed ({share:.1%}), {counts['all'] - counts['satire']:,} kept. "
            f"Of those kept, {counts['foreign']:,} not English and {counts['failed']:,} unreadable."
        )
        if self.faults:
            say(f"{count_of(len(self.faults), 'file')} could not be filtered. Mend or remove, and repeat.", "red")
