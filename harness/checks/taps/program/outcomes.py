"""What each target does, for its baseline; and `tap-changed`, when it now does something else."""

import re
from collections.abc import Mapping

from harness.checks.taps.program.destinations import is_same_place
from harness.checks.taps.program.effects import Effect
from harness.protocol.trials import FILE, SOUND
from harness.results import outcomes
from harness.results.evidence import Lead
from harness.results.findings import TAP_CHANGED, Finding
from harness.results.outcomes import Destination, Outcome

_FIX = (
    "Check the button's action. If this is meant, `harness accept` or `harness update` records it."
)
_MOST_TEXTS = 3
"""Of those that go, and of those that come: enough to tell one setting from another."""
_DEEDS = (
    (SOUND, "plays a sound"),
    (FILE, "writes a file"),
    (r"opened ([^?#]*).*", r"opens \1"),
    (r"ran (?:\S*[/\\])?(\S+).*", r"runs \1"),
    (r"tried to reach .*", "asks for the network"),
)
"""How each is recorded: without a query, an argument or an address, which may differ each time."""


def outcome_of(first: Effect | None, final: Effect) -> Outcome:
    """What a tap does that had the `first` effect within a few frames, and the `final` in the end.

    What another screen goes on to do by itself, such as to play sounds, is not this tap's.
    """
    told = (first.told if first else {}) if final.to else final.told
    deeds = sorted({_recorded(sign.name) for sign in told if sign.kind == "deed"})
    if final.quit:
        main = [outcomes.QUITS]
    elif final.lasting:
        main = [outcomes.LEAVES if final.to else outcomes.CHANGES]
    elif final.passing and not final.told:
        main = [outcomes.LIGHTS_UP]
    else:
        main = [] if deeds else [outcomes.PRINTS]
    return Outcome((*main, *deeds), final.to, () if final.to else _changed_text(final))


def changed_outcomes(
    recorded: Mapping[str, Outcome], now: Mapping[str, Outcome], here: Destination
) -> list[Finding]:
    """A finding for each target on the screen `here` that no longer does what was `recorded`."""
    findings = []
    for name, outcome in now.items():
        if (was := recorded.get(name)) is None:
            continue
        others = [here, *(o.to for o in recorded.values() if o.to and o.to != was.to)]
        moved = was.to and outcome.to and not is_same_place(outcome.to, was.to, others)
        # Rewording changes what a target writes too, but not into just what another one wrote.
        swapped = outcome.text != was.text and any(
            o.text == outcome.text != () for o in recorded.values()
        )
        if moved or swapped or was.does != outcome.does:
            findings.append(_finding(name, was, outcome))
    return findings


def _changed_text(effect: Effect) -> tuple[str, ...]:
    went, came = ({s.name for s in effect.lasting if s.kind == way} for way in ("-text", "+text"))
    ways = ("-", went - came), ("+", came - went)
    return tuple(way + name for way, names in ways for name in sorted(names)[:_MOST_TEXTS])


def _recorded(deed: str) -> str:
    matches = ((re.fullmatch(pattern, deed, re.DOTALL), words) for pattern, words in _DEEDS)
    return next((match.expand(words) for match, words in matches if match), deed)


def _finding(name: str, was: Outcome, now: Outcome) -> Finding:
    before, after = str(was), str(now)
    if before == after and now.to:  # Two screens with one title, or with none.
        new = (
            [label for label in now.to.labels if label not in was.to.labels]
            if now.to and was.to
            else []
        )
        after = (
            f'leaves for a different screen, with "{new[0]}"'
            if new
            else "leaves for a different screen"
        )
    what = f'a tap on "{name}" now {after}. As recorded, it {before}.'
    lead = Lead(name, before, after)
    return Finding(TAP_CHANGED, "error", what, (name,), f"now {after}", fix=_FIX, leads=(lead,))
