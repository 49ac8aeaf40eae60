"""Receipts. One vouches for the log up to an entry, whose hash depends on all earlier ones."""

import re

from eventsrc.errors import Malformed
from eventsrc.log.chain import Chain
from eventsrc.worded import Worded

_DIGITS = 20


def issue(chain: Chain, entry: int) -> str:
    return f"{entry}-{chain.hash_of(entry).hex()[:_DIGITS]}"


def check_receipt(chain: Chain, receipt: str) -> int:
    """Check a receipt and return its entry. It proves nothing unless the chain is verified too."""
    # Chat programs wrap it in backticks, end it with a full stop and lengthen its dash.
    found = re.fullmatch(rf"\W*([0-9]{{1,12}})\W+([0-9a-f]{{{_DIGITS}}})\W*", receipt.lower())
    if not found or not int(found[1]):
        wrong, example = f"'{receipt[:80]}' is not a receipt.", "like 7-3fa94c01d2be77a05c18."
        raise Malformed(
            Worded(
                f"{wrong} One is an entry number and {_DIGITS} hex digits, {example}",
                plain=f"{wrong} One looks {example}",
            )
        )
    entry = int(found[1])
    given, unless = f"{entry}-{found[2]}", "unless the receipt is mistyped or is another fight's"
    if entry > chain.count():
        raise chain.damaged(
            f"the receipt is for entry {entry}, but the log ends before it",
            plain=f"The record ends before the receipt {given}. This is an older copy, {unless}.",
        )
    if issue(chain, entry) != given:
        raise chain.damaged(
            f"entry {entry} does not match the receipt. That entry or an earlier one was changed, "
            f"{unless}",
            plain=f"The record does not match the receipt {given}. It was edited, {unless}.",
        )
    return entry
