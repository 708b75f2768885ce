"""`--resume` trusts that one version always makes the same records from the same seed."""

from hashlib import sha256

from kenken_cp import __version__

# When this fails, raise the version, and then replace the entry.
DIGEST_OF_VERSION = {"0.1.0": "3176364263ab7276"}


def test_what_a_seed_generates_changes_only_with_the_version(run):
    requests = [
        [4],
        [9],
        [12],
        [6, "--difficulty", "hard"],
        [6, "--difficulty", "extreme"],
        [6, "--ops", "*", "--max-cage", 2],
        [9, "--no-unique", "--regions", 17],
    ]
    common = ["--seed", 1, "--count", 3, "--format", "json", "-s"]
    records = "".join(run("generate", *request, *common).out for request in requests)
    assert records.count("\n") == 3 * len(requests)
    assert sha256(records.encode()).hexdigest()[:16] == DIGEST_OF_VERSION[__version__]
