"""`make scale`: time, memory and disk as a fully logged run grows to a million games."""

import tempfile
from pathlib import Path

from commands import SIMKIT, run, watched

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "scale.duckdb")
        last = None
        for games in (1000, 10_000, 100_000, 1_000_000):
            done = run(db, "fungi", "random", games, 2, "actions", watched)
            line = f"{games:,} games: {done.seconds:.1f} s, {done.peak_bytes / 1e6:.0f} MB"
            line += f", {db.stat().st_size / games:,.0f} bytes a game"
            if last:
                line += f"; {done.seconds / last.seconds:.1f} times the time (at most 11), "
                line += f"{done.peak_bytes / last.peak_bytes:.2f} times the memory (at most 1.25)"
            print(line, flush=True)
            last = done
        report = watched(SIMKIT, "report", "--db", db, "--out", Path(folder, "report"))
        print(
            f"Its report: {report.seconds:.1f} s, {report.seconds / done.seconds:.2f} of the time "
            f"(under 0.5), and {report.peak_bytes / 1e6:,.0f} MB (under 2,000)"
        )
