"""Commands with their results stated in comments, for rule tests and the manual's examples.

    damage Brand 4      # => Brand hp=8; event Damaged amount=4; no roll dmg
                        # => state round=0; says: takes 4
    recover Brand       # => refused: no reserve

A command must be accepted, unless its first claim is `refused`. Claims about a combatant, `state`,
`roll` and `event` are written as in the scenarios. `refused:` and `says:` quote part of the reply.
"""

from table import Table
from test_scenarios import check

from winded.engine.refusal import Refusal
from winded.engine.views import json_reply


def follow(script, run):
    """`run` takes a command and answers as `Campaign.run` does."""
    reply = None
    for line in script.splitlines():
        command, _, stated = (part.strip() for part in line.partition("# =>"))
        claims = [claim.strip() for claim in stated.split(";") if claim.strip()]
        if command and not command.startswith("#"):
            reply = run(command)
            assert reply["ok"] != stated.startswith("refused"), (command, reply.get("error"))
        for claim in claims:
            try:
                _verify(claim, reply)
            except (AssertionError, LookupError, ValueError) as error:
                raise AssertionError(f"{claim!r} does not hold: {line.strip()}\n{reply}") from error


def _verify(claim, reply):
    kind, _, quoted = claim.partition(":")
    if kind in ("refused", "says"):
        assert quoted.strip() in reply["error" if kind == "refused" else "text"]
    elif claim.startswith("no "):
        _, subject, name = claim.split()
        assert name not in [item.get("type") or item["name"] for item in reply[f"{subject}s"]]
    else:
        check(claim, reply)


def play(script, table=None):
    """Follow a script on a table with no disk, and return the table."""
    table = table or Table()

    def run(command):
        try:
            outcome = table.do(command).last
        except Refusal as refusal:
            return {"ok": False, "error": str(refusal), "state": table.json}
        return json_reply.reply_json(outcome, table.history)

    follow(script, run)
    return table
