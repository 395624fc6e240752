"""Nothing that a viewer is sent may change when only what is hidden from him does."""

from dataclasses import replace

from backroom.bots.bot import random_bot
from backroom.core.errors import Refusal
from backroom.core.prompts import Shuffle
from tests.games.conformance.script import Answered, Drawn, prompts_of


def check_secrecy(run, family, random, samples=8):
    """Compares the run with twins of it at some moments that have secrets, and returns the number of twins."""
    viewers = [None, *range(run.participants)]
    moments = [(length, viewer) for length in range(len(run.states)) for viewer in viewers]
    compared = 0
    for length, viewer in random.sample(moments, len(moments)):
        script = _twin_script(run, length, family, viewer, random)
        if script == run.script[:length]:
            continue
        try:
            twin = run.again(script)
        except Refusal:
            continue  # somebody's choice named one of the cards that were swapped
        assert _all_sent(twin, viewer) == _all_sent(run.again(run.script[:length]), viewer), f"{viewer} sees a secret"
        compared += 1
        if compared == samples:
            break
    return compared


def _twin_script(run, length, family, viewer, random):
    script = run.script[:length]
    sealed, deck_in_use_until = set(family.sealed(run.states[length])) - {viewer}, length
    for index in reversed(range(length)):
        move = script[index]
        if isinstance(move, Drawn) and isinstance(move.chance, Shuffle):
            hidden = list(family.hidden_cards(run.states[deck_in_use_until], viewer))
            swaps = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
            script[index] = replace(move, outcome=tuple(swaps.get(card, card) for card in move.outcome))
            deck_in_use_until = index
        elif isinstance(move, Answered) and move.participant in sealed:
            sealed.remove(move.participant)
            (prompt,) = (one for one in prompts_of(run.game, run.states[index]) if one.participant == move.participant)
            script[index] = replace(move, answer=random_bot(None, prompt, random))
    return script


def _all_sent(run, viewer):
    game, state = run.game, run.states[-1]
    sent = [game.view(state, viewer), [game.redact(event, viewer) for event in run.events]]
    if viewer is not None:
        own_prompts = [prompt for prompt in prompts_of(game, state) if prompt.participant == viewer]
        sent += [own_prompts, game.extras(state, viewer), game.guide(state, viewer)]
    return sent
