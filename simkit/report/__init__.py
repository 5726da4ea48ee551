"""The balance report, which orders the results of some runs into one document."""
