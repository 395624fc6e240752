import asyncio

import pytest

from backroom.club.errors import Stale
from backroom.club.ratings import results, settling
from backroom.club.ratings.result import GameResult, Side
from backroom.club.ratings.skill import Skill, after_match
from backroom.club.requests import Joining, Opening
from backroom.core.errors import BadInput
from backroom.store import players
from tests.club.evening import Evening

pytestmark = pytest.mark.anyio


async def beat(evening, winner, loser, **options):
    table = await evening.sit("standard", winner, loser, **{"rated": True, "length": 7, **options})
    await evening.act(loser, table, "leave")
    return table


async def enter(evening, winner, loser, length=7):
    sides = (Side((winner,), rank=0), Side((loser,), rank=1))
    return await evening.database.write(settling.enter, GameResult("standard", 1, sides, length=length, rated=True))


async def stored(evening, table="ratings"):
    return sorted(await evening.sql(f"SELECT * FROM {table}"))


async def test_a_match_is_rated_as_its_table_closes(evening_on_each_database):
    evening = evening_on_each_database
    table = await beat(evening, evening.ann, evening.ben)
    shown = await evening.club.ratings.at_table(None, table)
    assert {who: each.change for who, each in shown.changes.items()} == {evening.ann: 26, evening.ben: -26}
    assert (shown.ratings[evening.ann].rating, shown.ratings[evening.ann].provisional) == (1526, True)
    (board,) = await evening.club.ratings.leaderboards()
    assert [leader.player.name for leader in board.leaders] == ["Ann", "Ben"]


async def test_an_unrated_or_unfinished_table_is_remembered_and_moves_no_rating(evening):
    await beat(evening, evening.ann, evening.ben, rated=False)
    closed = await evening.sit("standard", evening.ann, evening.ben, rated=True)
    await evening.database.write(evening.club.arranger.close, closed)
    await evening.act(evening.ann, await evening.sit("standard", evening.ann, "me"), "leave")
    await evening.act(evening.ann, await evening.sit("standard", evening.ann, "open"), "close")
    history = await evening.club.ratings.history(None, evening.ann)
    assert [game.verdict for game in history.games] == [None, None, "won"]
    assert await stored(evening) == []


async def test_a_money_session_stands_as_it_is_when_its_table_is_closed(evening):
    table = await evening.sit("partnership", evening.ann, evening.ben, "bot", "bot")
    await evening.act(evening.ben, table, "resign:1")
    await evening.database.write(evening.club.arranger.close, table)
    (game,) = (await evening.club.ratings.history(None, evening.ben)).games
    assert (game.verdict, [(side.score, side.bots) for side in game.sides]) == (
        "lost",
        [(-1, ("strong",)), (1, ("strong",))],
    )


@pytest.mark.parametrize(
    ("game", "seats", "options", "reason"),
    [
        ("standard", "me bot", {}, "bots"),
        ("standard", "me me", {}, "two seats"),
        ("standard", "me open", {"length": 0}, "Money play"),
        ("standard", "me open", {"position": "6 | 6"}, "position"),
        ("chouette", "me open open", {}, "set number of games"),
        ("holdem", "me open", {}, "ring game"),
        ("video-poker", "me", {}, "no opponent"),
    ],
)
async def test_a_table_that_cannot_be_rated_says_why(evening, game, seats, options, reason):
    with pytest.raises(BadInput, match=reason):
        await evening.club.open_table(evening.ann, Opening(game, tuple(seats.split()), {"rated": True, **options}))


@pytest.mark.parametrize(
    ("game", "options", "signs"),
    [
        ("euchre", {}, [1, -1, 1, -1]),
        ("partnership", {"rounds": 3}, [1, -1, 1, -1]),
        ("holdem", {"format": "sit-and-go"}, [1, -1]),
    ],
)
async def test_teams_and_crowds_are_rated(evening, game, options, signs):
    company = [evening.ann, evening.ben, evening.cy, await evening.guest("Di")][: len(signs)]
    table = await evening.sit(game, *company, rated=True, **options)
    await evening.act(evening.ben, table, "leave")
    await evening.play(table, evening.ann)  # a poker hand goes on until it is his turn to fold
    changes = (await evening.club.ratings.at_table(None, table)).changes
    assert [changes[player].change // abs(changes[player].change) for player in company] == signs


async def test_whoever_walks_out_of_a_session_while_ahead_is_rated_as_its_loser(evening):
    company = [evening.ann, evening.ben, evening.cy, await evening.guest("Di")]
    table = await evening.sit("partnership", *company, rated=True, rounds=5)
    await evening.act(evening.ben, table, "resign:1")
    await evening.act(evening.ann, table, "leave")
    assert (await evening.club.show(None, table)).result.scores == (1, -1, 1, -1)
    changes = (await evening.club.ratings.at_table(None, table)).changes
    assert changes[evening.ann].change < 0 < changes[evening.ben].change


async def last_game_of_a_chouette(evening, *company):
    """A rated one, of two games, whose box has won a backgammon from each of the others. Gives the table and order."""
    table = await evening.sit("chouette", *company, rated=True, rounds=2)
    if "open" in company:
        await evening.act(company[0], table, "start")
    seen = await evening.club.show(None, table)
    box, captain, *others = (company[each] for each in seen.view.order)
    await evening.act(captain, table, "resign:3")
    for player in (box, captain, *others):
        await evening.act(player, table, "go-on")
    return table, box, *others, captain


async def test_a_chouette_is_rated_by_net_score(evening):
    table, box, captain, third = await last_game_of_a_chouette(evening, evening.ann, evening.ben, evening.cy)
    await evening.act(captain, table, "resign:3")
    changes = (await evening.club.ratings.at_table(None, table)).changes
    assert changes[captain].change == changes[third].change < 0 < changes[box].change


async def test_a_box_who_walks_out_of_a_chouette_ranks_last_whatever_his_score(evening):
    table = await evening.sit("chouette", evening.ann, evening.ben, evening.cy, rated=True, rounds=5)
    company = evening.ann, evening.ben, evening.cy
    box, captain, third = (company[each] for each in (await evening.club.show(None, table)).view.order)
    await evening.act(captain, table, "resign:3")
    await evening.act(box, table, "leave")
    assert (await evening.club.show(None, table)).result.scores[company.index(box)] == 6
    changes = (await evening.club.ratings.at_table(None, table)).changes
    assert changes[box].change < 0 < changes[captain].change == changes[third].change


async def test_nobody_can_join_a_rated_chouette_to_be_ranked_without_playing(evening):
    table, *_ = await last_game_of_a_chouette(evening, evening.ann, evening.ben, evening.cy, "open")
    with pytest.raises(Stale, match="takes nobody new"):
        await evening.club.join(await evening.guest("Di"), table, Joining())


async def test_two_nodes_close_tables_of_one_player_at_once_and_lose_no_change(evening_on_each_database):
    one = evening_on_each_database
    other = Evening(one.database_url)
    await other.open()
    try:
        rivals = [await one.guest(f"Rival {number}") for number in range(6)]
        tables = [await one.sit("standard", one.ann, rival, rated=True, length=7) for rival in rivals]
        await asyncio.gather(
            *(node.act(*each, "leave") for node, *each in zip([one, other] * 3, rivals, tables, strict=True))
        )
    finally:
        await other.close()
    expected = Skill()
    for _ in rivals:
        expected = after_match(expected, Skill(), 7)[0]
    (career,) = (await one.club.ratings.profile(None, one.ann)).careers
    assert (career.won, career.rating.games, career.rating.rating) == (6, 6, round(expected.rating))


async def test_a_corrected_result_leaves_ratings_as_if_it_had_been_entered_rightly(evening_on_each_database):
    evening = evening_on_each_database
    await enter(evening, evening.ann, evening.cy)
    before = await stored(evening)
    wrong = await enter(evening, evening.ann, evening.ben)
    await evening.database.write(settling.correct, wrong, 1, [2, 7])
    corrected = await stored(evening)

    await evening.database.write(settling.annul, wrong)
    assert await stored(evening) == [pytest.approx(tuple(row)) for row in before]
    assert (await evening.club.ratings.history(None, evening.ben)).games == []
    await enter(evening, evening.ben, evening.ann)
    assert await stored(evening) == [pytest.approx(tuple(row)) for row in corrected]
    (rival,) = (await evening.club.ratings.profile(None, evening.ben)).rivals
    assert (rival.player.name, rival.won, rival.lost) == ("Ann", 1, 0)


async def test_a_correction_is_carried_through_later_games_and_moves_nobody_else(evening):
    wrong = await enter(evening, evening.ann, evening.ben)
    await enter(evening, evening.ann, evening.cy)
    profile = evening.club.ratings.profile
    cy, graph = (await profile(None, evening.cy)).careers, (await profile(None, evening.ann)).rating_graph
    await evening.database.write(settling.correct, wrong, 1, None)
    after = await profile(None, evening.ann)
    assert [point.rating for point in after.rating_graph] == [1500, 1474, graph[-1].rating - 52]
    assert after.careers[0].rating.rating == after.rating_graph[-1].rating
    assert (await profile(None, evening.cy)).careers == cy
    assert (await evening.database.read(results.find, [wrong]))[wrong].sides[1].rank == 0


async def test_a_leaderboard_ranks_the_established_and_leaves_out_the_banned(evening):
    di = await evening.guest("Di")
    for _ in range(5):
        await enter(evening, evening.ann, evening.ben, length=1)
    await enter(evening, evening.cy, di, length=25)

    async def board(skip=0):
        return [
            (each.player.name, each.rank) for each in (await evening.club.ratings.leaderboard("standard", skip)).leaders
        ]

    assert await board() == [("Ann", 1), ("Ben", 2), ("Cy", None), ("Di", None)]
    assert await board(skip=1) == (await board())[1:]
    await evening.database.write(players.change, evening.ann, banned=True)
    assert await board() == [("Ben", 1), ("Cy", None), ("Di", None)]
    assert (await evening.club.ratings.profile(None, evening.ben)).careers[0].rank == 1
