"""The parts of the write-up of the cards: the verdicts, the advice, the use and the charts."""
