"""The functions and methods of `import backroom`."""

import itertools
import time
from functools import partial
from operator import attrgetter, methodcaller

import numpy as np
import pokerkit

import backroom
from backroom import Position
from door_timings import gnubg, open_spiel
from door_timings.inputs import DECK, doublet, match_text, plain_throw, throw
from door_timings.timing import Case, Spent, calling

POSITIONS_FIELDS = "variant text xgid gnu_id turn due dice cube owner length score crawford pips result"
TABLES_FIELDS = "choices extras over scores view events position"
ERROR_WANTED = 0.01


def cases(inputs):
    for group in (_positions, _plays, _engine, _rollouts, _matches, _cards, _tables):
        yield from group(inputs)


def _case(doors, words, function, make_input, count, peers=None):
    return Case(tuple(doors.split()), words, calling(function, make_input, count), peers or {})


def _readers(kind, fields, words, make_input, count):
    for name in fields.split():
        read = methodcaller(name) if name.endswith("_") or name in ("svg", "flipped") else attrgetter(name)
        yield _case(f"{kind}.{name}", words, read, make_input, count)


def _rolled(inputs, dice=throw):
    return lambda random: inputs.position(random).roll(*dice(random))


def _positions(inputs):
    rolled, new = _rolled(inputs), lambda random: inputs.position(random)
    for form in ("text", "xgid", "gnu_id"):
        yield _case("Position.__init__", form, Position, lambda random, form=form: getattr(rolled(random), form), 100)
    yield _case("read_position", "an XGID", backroom.read_position, lambda random: rolled(random).xgid.encode(), 50)
    methods = "flipped svg __str__ __repr__ __hash__ __array__"
    yield from _readers("Position", f"{POSITIONS_FIELDS} {methods}", "a position", rolled, 50)
    yield _case("Position.__eq__", "a position", Position().__eq__, rolled, 200)
    yield _case("Position.roll", "a position", lambda position: position.roll(6, 5), new, 200)
    naming = Position(variant="acey-deucey").roll(2, 1).plays()[0].after
    yield _case("Position.name_doublet", "a die", naming.name_doublet, lambda random: random.randint(1, 6), 200)


def _random_game(random):
    position = Position()
    while position.result is None:
        position = random.choice(position.roll(random.randint(1, 6), random.randint(1, 6)).plays()).after


def _plays(inputs):
    peer = {"OpenSpiel": open_spiel.random_games("backgammon", 30, observes=False)}
    yield _case("Position.plays Play.after", "a random game", _random_game, lambda random: random, 60, peer)
    ways = {
        "Position.plays": Position.plays,
        "Position.__array__ Play.after": lambda position: np.array([play.after for play in position.plays()]),
        "Position.array_after_plays": Position.array_after_plays,
    }
    for words, dice in (("a plain throw's plays", plain_throw), ("a doublet's plays", doublet)):
        rolled = _rolled(inputs, dice)

        def a_play(random, rolled=rolled):
            position = rolled(random)
            return position, str(random.choice(position.plays()))

        yield from (_case(doors, words, function, rolled, 100) for doors, function in ways.items())
        yield _case("Position.play", f"text, among {words}", lambda given: Position.play(*given), a_play, 30)

    def play(random):
        return random.choice(_rolled(inputs)(random).plays())

    yield from _readers("Play", "steps __str__ __repr__ __hash__ _repr_svg_", "a play", play, 50)
    yield _case("Play.__eq__", "a play", Position().roll(3, 1).plays()[0].__eq__, play, 200)
    yield from _readers("Hint", "_repr_svg_", "a hint", lambda r: backroom.hint(_rolled(inputs)(r), plies=0)[0], 20)


def _engine(inputs):
    rolled = _rolled(inputs)
    for plies, count in ((0, 100), (2, 25), (3, 8)):
        words, theirs = f"a position, {plies} plies", partial(gnubg.hint, plies=plies)
        for name, make in (("hint", rolled), ("cube_action", inputs.position), ("evaluate", inputs.position)):
            peers = gnubg.peers(gnubg.doing(theirs, make, count)) if name != "evaluate" and plies else {}
            yield _case(name, words, partial(getattr(backroom, name), plies=plies), make, count, peers)
    naming = Position(variant="acey-deucey").roll(2, 1).plays()
    for plies in (0, 1):
        rank = partial(backroom.rank_doublets, plies=plies)
        yield _case("rank_doublets", f"{plies} plies", rank, lambda random: random.choice(naming).after, 2)
    forms = {"an array": np.array, "positions": list, "texts": lambda many: [each.text for each in many]}
    for size, count in ((10, 20), (1000, 2)):
        for words, form in forms.items():

            def many(random, size=size, form=form):
                return form([inputs.position(random) for _ in range(size)])

            yield _case("evaluate_many", f"{size:,}, as {words}", backroom.evaluate_many, many, count)


def _rollouts(inputs):
    """Time goes as the inverse square of the error, so a short rollout tells what any error would cost."""

    def to_the_error(roll_out, pips, count):
        def work(random):
            seconds = 0
            for _ in range(count):
                drawn = (_rolled(inputs, plain_throw)(random) for _ in itertools.count())
                position = next(each for each in drawn if min(each.pips) in pips and len(each.plays()) > 1)
                spent, error = roll_out(position, 72, random.randrange(2**31))
                seconds += spent * (error / ERROR_WANTED) ** 2
            return Spent(seconds, count)

        return work

    def ours(position, trials, seed):
        best = [backroom.hint(position, plies=0)[0].play]
        backroom.roll_out_plays(position, trials=2, truncate=1, candidates=best)  # which loads the code
        began = time.process_time()
        [hint] = backroom.roll_out_plays(position, trials=trials, seed=seed, stop_early=False, candidates=best)
        return time.process_time() - began, hint.error

    for stage, pips, count in (("late", range(50, 90), 2), ("early", range(130, 200), 1)):
        words = f"a play {stage} in a game, to an error of {ERROR_WANTED}"
        peers = gnubg.peers(to_the_error(gnubg.rollout, pips, count))
        yield Case(("roll_out_plays",), words, to_the_error(ours, pips, count), peers)
    for trials, truncate in ((36, 6), (72, None)):
        roll_out = partial(backroom.roll_out_cube, trials=trials, truncate=truncate, stop_early=False)
        words = f"{trials} trials, {f'of {truncate} throws' if truncate else 'to the end'}"
        yield _case("roll_out_cube", words, roll_out, inputs.position, 1)


def _matches(inputs):
    for games, count, plies in ((1, 10, 2), (10, 2, 0)):
        words, a_file = f"{games} game{'s' * (games > 1)}", partial(inputs.match_file, games=games)

        def a_match(random, games=games):
            return backroom.read_match(match_text(random, games).encode())

        peers = gnubg.peers(gnubg.doing(lambda path: [f"import mat {path}"], a_file, count, repeats=20))
        yield _case("read_match", words, backroom.read_match, a_file, count, peers)
        yield _case("Match.save", words, lambda match: match.save(inputs.new_path(".sgf")), a_match, 2)
        yield _case("review", f"{words}, {plies} plies", partial(backroom.review, plies=plies), a_match, 1)
        yield from _readers(
            "Match", "players length scores warnings comment date event round site __repr__", words, a_match, 1
        )

    def a_review(random):
        return backroom.review(a_match(random, 1), plies=0)

    yield from _readers("Review", "mistakes", "1 game", a_review, 1)
    yield _case("Review.rows", "1 game", backroom.Review.rows, a_review, 1)
    yield _case("Review.save", "1 game", lambda review: review.save(inputs.new_path(".sgf")), a_review, 1)


def _cards(inputs):
    def cards(count):
        return lambda random: random.sample(DECK, count)

    for game, own, theirs in (("holdem", 2, pokerkit.StandardHighHand), ("omaha", 4, pokerkit.OmahaHoldemHand)):
        rank = lambda dealt, game=game: backroom.rank_hand(dealt[5:], dealt[:5], game)  # noqa: E731
        their_rank = lambda dealt, kind=theirs: kind.from_game("".join(dealt[5:]), "".join(dealt[:5]))  # noqa: E731
        yield _case(
            "rank_hand", game, rank, cards(5 + own), 1500, {"PokerKit": calling(their_rank, cards(5 + own), 30)}
        )
    yield from _readers("Hand", "__str__", "a hand", lambda random: backroom.rank_hand(cards(7)(random)), 50)
    for words, board, players in (("2 hands on the flop", 3, 2), ("6 hands before it", 0, 6)):

        def equities(dealt, board=board):
            return backroom.hand_equities([dealt[at : at + 2] for at in range(board, len(dealt), 2)], dealt[:board])

        yield _case("hand_equities", words, equities, cards(board + 2 * players), 3)
    for count in (1, 10):
        yield _case(
            "review_hands",
            f"{count} hands",
            partial(backroom.review_hands, player="Ann"),
            partial(inputs.hand_files, count=count),
            1,
        )
    for most in (3, 60):
        a_range = lambda random, most=most: f"{random.uniform(most / 2, most):.1f}%"  # noqa: E731
        yield _case("read_range", f"up to {most}%", backroom.read_range, a_range, 10)
    for machine in ("jacks-or-better", "deuces-wild"):
        yield _case("value_holds", machine, partial(backroom.value_holds, machine=machine), cards(5), 30)
        edited = lambda pay, machine=machine: backroom.machine_return(machine, pays={"flush": pay})  # noqa: E731
        yield _case("machine_return", f"{machine}, edited", edited, lambda random: random.randint(1, 999), 1)


def _tables(inputs):
    def seed(random):
        return random.randrange(2**31)

    def played(seed, game, actions, **options):
        table = backroom.Table(game, "random", seed=seed, **options)
        for _ in range(actions):
            if not table.over:
                table.play(table.choices[0])
        return table

    yield _case("bot_levels", "a game", backroom.bot_levels, lambda random: random.choice(list(backroom.GAMES)), 100)
    for game, options in (("standard", {"length": 25}), ("euchre", {"target": 100}), ("holdem", {"players": 6})):
        play = partial(played, game=game, **options)
        yield _case("Table.__init__", game, partial(play, actions=0), seed, 10)
        yield _case("Table.play", f"40 choices at {game}", partial(play, actions=40), seed, 1)
        yield _case(
            "Table.hint", game, methodcaller("hint"), lambda random, play=play: play(seed(random), actions=3), 2
        )
    for actions, count in ((2, 5), (60, 1)):

        def a_table(random, actions=actions):
            return played(seed(random), "standard", actions, length=25)

        yield from _readers(
            "Table", f"{TABLES_FIELDS} __str__ __repr__ _repr_svg_", f"{actions} choices in", a_table, count
        )
    for games in (2, 20):
        duel = lambda seed, games=games: backroom.duel("standard", "expert", "club", games, seed=seed)  # noqa: E731
        yield _case("duel", f"{games} games", duel, seed, 1)
