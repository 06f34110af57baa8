"""One rule for each verb: it reads its command, then calls steps."""
