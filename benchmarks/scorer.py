"""The time to score 100,000 relations exactly: copies of GOLD, against the same with every third one wrong.

python benchmarks/scorer.py GOLD
"""

import json
import sys
import tempfile
from pathlib import Path

from common import DISCPARSE, measure


def main(path: Path) -> None:
    relations = [json.loads(line) for line in path.read_bytes().splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "gold.json"), Path(folder, "system.json")
        with files[0].open("w") as gold, files[1].open("w") as system:
            for number in range(100_000):
                copy, place = divmod(number, len(relations))
                relation = relations[place] | {"DocID": f"{relations[place]['DocID']}-{copy}"}
                print(json.dumps(relation), file=gold)
                for key in ("Arg1", "Arg2", "Connective"):
                    tokens = [token[2] for token in relation[key]["TokenList"]]
                    relation[key] = {"TokenList": tokens[key == "Arg1" and number % 3 == 0 :]}
                print(json.dumps(relation | {"Sense": relation["Sense"][:1]}), file=system)
        print("{:.1f} s, {:.0f} MB".format(*measure(*DISCPARSE, "score", *files)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
