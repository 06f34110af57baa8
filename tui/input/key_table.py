"""The one table of keys. The app, its help and the manual's reference all read it."""

from msgspec import Struct


class Key(Struct, frozen=True):
    keys: tuple[str, ...]
    action: str  # what the mode calls it, or with a leading ":" a line to start
    does: str
    shown: str = ""

    @property
    def label(self) -> str:
        return self.shown or " ".join(self.keys)


def _key(keys: str, action: str, does: str, shown: str = "") -> Key:
    return Key(tuple(key.replace("space", " ") for key in keys.split()), action, does, shown)


# In a line to start, {who} is the selected or picked rows.
TABLE: dict[str, tuple[Key, ...]] = {
    "Blows and healing": (
        _key(
            "0 1 2 3 4 5 6 7 8 9 d",
            "begin",
            "7 damage to row c; with no tag, to the selected row",
            "7c⏎",
        ),
        _key("", "", "one roll of damage to rows c and e", "2d6ce⏎"),
        _key("a", "begin", "the selected combatant attacks c", "ac⏎"),
        _key("", "", "a space goes on in the full language, here with a real die", "ac hit=14⏎"),
        _key("", "", "bare numbers after it are the d20, then the damage dice", "ac 14 5⏎"),
        _key("A", "begin", "the same, with a missile", "Ac⏎"),
        _key("+", "begin", "cure 4 on row a; with no number, roll the cure", "+4a⏎"),
        _key("h", "begin", "ordinary healing", "h4a⏎"),
        _key("p", "begin", "pay 3 reserves or FP", "p3a⏎"),
        _key("b", "boost", "boost the roll just made, at the price shown"),
        _key("s", ":save {who} ", "a save: d, w, p, b or s says against what", "sd⏎"),
        _key("c", ":cast {who} ", "cast a spell"),
        _key("x", ":mark {who} ", "mark a condition"),
        _key("i", "aid", "first aid", "i⏎"),
    ),
    "Turns and time": (
        _key("n", "next", "next turn; starts a fight if none is on"),
        _key("m", "morale", "roll the morale check that is due; with none due, call for one"),
        _key("e", "end", "end the fight; after it, the aftermath", "e⏎"),
        _key("t", "wait", "a dungeon turn passes"),
        _key("L", ":timer torch ", "light a torch", "L⏎"),
        _key("r", ":rest ", "rest a turn", "r⏎"),
        _key("R", "recover", "rest a turn, and spend reserve dice", "R⏎"),
        _key("z", ":sleep ", "sleep until tomorrow", "z⏎"),
        _key("Z", ":downtime ", "3 days of rest", "Z3⏎"),
    ),
    "Mistakes": (
        _key("u", "undo", "undo"),
        _key("U", "redo", "redo"),
        _key("f", "fix", "edit the action selected in the Log, or the last one"),
        _key("F", "begin", "give that action another target, row c", "Fc⏎"),
        _key("X delete", "strike", "strike that action out", "X⏎"),
        _key("w", "reword", "draw another line to read aloud"),
    ),
    "Getting about": (
        _key("up k", "up", "select the one above", "↑ k"),
        _key("down j", "down", "select the one below", "↓ j"),
        _key("[ pageup", "far_up", "a page up; in the Log, a round back", "[ PgUp"),
        _key("] pagedown", "far_down", "a page down; in the Log, a round on", "] PgDn"),
        _key("space", "pick", "pick several rows, for one blow, save or attack", "Space"),
        _key("tab shift+tab", "other_pane", "change pane", "Tab"),
        _key("enter", "open", "open the selected sheet or log entry", "Enter"),
        _key(":", ":", "a whole command: Tab completes, ↑ recalls"),
        _key("g", ":add ", "add monsters; or just paste a stat block"),
        _key("=", ":set {who} ", "set any value"),
        _key("escape", "back", "back out of anything", "Esc"),
    ),
    "Other screens": (
        _key("P", "players", "hide every secret, to turn the laptop round"),
        _key("o", "odds", "the odds of this fight"),
        _key("v", "replay", "replay the campaign"),
        _key("M", "models", "choose the hit point model"),
        _key("C", "campaigns", "switch, start or rename campaigns"),
        _key("T", "theme", "dark or light"),
        _key("?", "help", "help, with the table's rules"),
        _key("q", "quit", "quit; all is saved already"),
    ),
}

# The actions that the command line also takes, as words.
WORDS = ("help", "quit", "rules", "odds", "replay", "campaigns", "players")

REPLAY: dict[str, tuple[Key, ...]] = {
    "In a replay": (
        _key("left h", "earlier", "an action back", "← h"),
        _key("right l space", "later", "an action on", "→ l"),
        _key("[ pageup", "earlier_round", "a round back", "["),
        _key("] pagedown", "later_round", "a round on", "]"),
        _key("{", "earlier_fight", "a fight back"),
        _key("}", "later_fight", "a fight on"),
        _key("home", "start", "to the start", "Home"),
        _key("end", "finish", "to the end", "End"),
        _key("f", "fights", "the list of fights"),
        _key("s", "summary", "this fight's summary"),
        _key("/", "search", "search the log"),
        _key("n", "search_on", "the next match"),
        _key("up k", "up", "select the one above", "↑ k"),
        _key("down j", "down", "select the one below", "↓ j"),
        _key("enter", "open", "open the selected sheet", "Enter"),
        _key("c", "only", "only the selected combatant's actions, on and off"),
        _key("u", "undone", "show undone actions too, on and off"),
        _key("P", "players", "the players' view, on and off"),
        _key("b", "branch", "play on from here, in a new campaign"),
        _key("T", "theme", "dark or light"),
        _key("?", "help", "help"),
        _key("escape q", "back", "leave the replay", "Esc q"),
    )
}


def by_key(groups: dict[str, tuple[Key, ...]]) -> dict[str, str]:
    return {name: key.action for group in groups.values() for key in group for name in key.keys}
