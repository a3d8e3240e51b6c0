"""Run by `data_speed.py` in the peer's own environment: from a CSV file to winners with `truthdiscovery`."""

import csv
import sys

from truthdiscovery import Dataset, Sums


def main():
    with open(sys.argv[1], newline="") as claims, open(sys.argv[2], "w", newline="") as out:
        rows = csv.reader(claims)
        next(rows)
        result = Sums().run(Dataset(rows))
        winners = ((about, value) for about in result.belief for value in result.get_most_believed_values(about))
        csv.writer(out).writerows([("object", "value"), *winners])


if __name__ == "__main__":
    main()
