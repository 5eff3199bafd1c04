"""The commands for one position, run in this process."""

import json
import shlex

import casino
import pytest
from casino.cli import COMMANDS, bench, workloads

import seeds

POSITION = "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]; turn: 0"
MOVES = "8C takes 3H 5S\n8C takes 3H 5S 8D\n"


def test_a_bare_command_points_to_the_game(cli):
    status, out, _ = cli()
    assert status == 0
    assert "casino play" in out


def test_version(cli):
    assert cli("--version") == (0, f"casino {casino.__version__}\n", "")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(cli, command):
    status, out, _ = cli(command, "--help")
    assert status == 0
    assert f"casino {command}" in out.lower().partition("example")[2]


def test_each_way_to_give_a_position(cli, tmp_path):
    path = tmp_path / "a position.txt"
    path.write_text(f'# From a book\r\n\r\n"{POSITION.lower()}"\r\n', encoding="utf-16")
    table = ("--table", "8D [3H 5S @0]")
    assert cli("moves", POSITION) == (0, MOVES, "")
    assert cli("moves", path) == (0, MOVES, "")
    assert cli("moves", "-", stdin=path.read_bytes()) == (0, MOVES, "")
    assert cli("moves", "--hands", "4D 8C / 2S 9H", *table) == (0, MOVES, "")
    assert cli("moves", *table, "hands: 4D 8C / 2S 9H # no table yet") == (0, MOVES, "")
    assert cli("moves", "--hand", "4D 8C", *table) == (0, MOVES, "")


@pytest.mark.parametrize("text", [POSITION, seeds.bench("crowded")[0], "hands: - / -"], ids=["few", "many", "none"])
def test_moves_as_json(cli, text):
    moves = [move.to_dict() for move in casino.Position(text).legal_moves()]
    assert cli("moves", text, "--json").objects == [{"moves": moves, "count": len(moves)}]
    assert cli("moves", text, "--json", "--count").objects == [{"count": len(moves)}]
    assert cli("moves", text, "--count").out == f"{len(moves)}\n"


def test_moves_says_which_suits_it_chose(cli):
    status, out, err = cli("moves", "--hand", "q", "--table", "Q QC", "--rules", "faces-any must-capture")
    assert (status, err) == (0, "Suits chosen for the bare ranks: hand QH; table QD QC\n")
    assert sorted(out.splitlines()) == ["QH takes QC", "QH takes QC QD", "QH takes QD"]


def test_apply_plays_a_whole_round(cli):
    case = seeds.cases("rounds")[0]
    assert cli("apply", case["position"], *case["moves"]) == (0, case["end"] + "\n", "")
    [result] = cli("apply", case["position"], "--json", *case["moves"]).objects
    assert result == {"position": case["end"], "is_over": True, "points": case["points"]}


def test_apply_takes_fields_and_bare_ranks(cli):
    out = cli("apply", "--hands", "8C 4D / 2S 9H", "--table", "3H 5S", "8 takes 3 5", "trail 9").out
    assert out == "hands: 4D / 2S; table: 9H; turn: 0; piles: 3H 5S 8C / -; last: 0\n"


def test_solve_as_json(cli):
    case = seeds.cases("solve")[-1]
    [result] = cli("solve", case["position"], "--all", "--json").objects
    assert result["value"] == case["value"]
    assert {move["text"]: move["lead"] for move in result["moves"]} == case["moves"]
    assert result["best_move"] == result["line"][0]


def test_solve_for_the_other_side(cli):
    [result] = cli("solve", POSITION, "--side", 1, "--threads", 1, "--memory-mb", 1, "--json").objects
    assert (result["value"], result["side"]) == (-5, 1)


def test_solve_says_what_it_assumed(cli):
    notes = ["45 cards named nowhere are out of play.", "The stock is empty, so this is the last deal."]
    assert cli("solve", POSITION).out.splitlines()[:2] == notes
    assert cli("solve", POSITION, "--json").objects[0]["notes"] == notes
    assert cli("solve", seeds.bench("three-deals")[0], "--json").objects[0]["notes"] == []


def test_solve_shows_where_the_points_come_from(cli):
    out = cli("solve", "hands: 10D / 2S; table: 10S; rules: sweeps").out
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert {"1 0 10D takes 10S", "2 1 2S trails", "Big casino 2 0", "Sweeps 1 0", "Total 8 0"} <= set(rows)


def test_solve_for_the_game(cli):
    case = seeds.cases("game-solve")[0]
    words = ["--all", "--scores", " ".join(map(str, case["scores"]))]
    [result] = cli("solve", case["position"], *words, "--json").objects
    assert [result["outcome"], result["value"]] == [case["outcome"], case["value"]]
    assert {move["text"]: [move["outcome"], move["lead"]] for move in result["moves"]} == case["moves"]
    assert cli("solve", "--batch", "-", *words, "--json", stdin=case["position"]).objects[0]["moves"] == result["moves"]
    out = cli("solve", case["position"], *words, "--why", "8D trails").out
    assert "Value: +2 for side 0, which wins the game" in out
    assert "8D trails changes the game's outcome: +3, which loses the game." in out
    assert cli("solve", POSITION, "--scores", "21 3").status == 2


@pytest.mark.parametrize("side", [0, 1])
def test_solve_says_why_a_move_fails(cli, side):
    position = casino.Position(seeds.bench("last-deal")[0])
    best = casino.solve(position, all_moves=True)
    *_, (worst, lead) = best.moves.items()
    why = cli("solve", position, "--why", str(worst).lower(), "--side", side, "--json").objects[0]["why"]
    assert (why["move"], why["line"][0], why["cost"]) == (str(worst), str(worst), best.value - lead)
    assert f"{worst} costs {why['cost']} points" in cli("solve", position, "--why", worst, "--side", side).out
    for move in why["line"]:
        position = position.play(move)
    assert position.score()[side].total - position.score()[1 - side].total == why["value"]
    assert cli("solve", POSITION, "--why", "4D trails").status == 2


def test_solve_a_finished_round(cli):
    assert "Value: +4 for side 0\nThe round is over." in cli("solve", "hands: - / -; piles: AC / -", "--all").out


def test_a_timeout_gives_its_bounds(cli, too_hard):
    status, out, err = cli("solve", too_hard, "--time-limit", 0.05, "--json")
    report = json.loads(err)
    assert (status, out, report["error"]["type"]) == (3, "", "SolveTimeout")
    assert report["lower"] < report["upper"]


def test_deal(cli):
    dealt = casino.Position.deal(players=4, seed=7, rules="partners")
    assert cli("deal", "--seed", 7, "--players", 4, "--rules", "partners").out == f"{dealt}\n"


def test_deal_reports_the_seed_that_it_picked(cli):
    [first] = cli("deal", "--plays-left", 9, "--json").objects
    assert cli("deal", "--plays-left", 9, "--json", "--seed", first["seed"]).objects == [first]


@pytest.mark.parametrize(("players", "rules"), [(2, "standard"), (3, "royal draw"), (4, "partners sweeps")])
@pytest.mark.parametrize("plays", [0, 1, 13, 47])
def test_deal_an_endgame(cli, players, rules, plays):
    position = casino.Position(cli("deal", "--players", players, "--rules", rules, "--plays-left", plays).out)
    assert sum(map(len, position.hands)) + len(position.stock) == plays


def test_perft(cli):
    case = seeds.cases("perft")[0]
    assert cli("perft", case["position"], "--depth", 3) == (0, f"{case['counts'][2]}\n", "")
    assert cli("perft", case["position"], "--depth", 2, "--json").objects[0]["nodes"] == case["counts"][1]


def test_rules(cli):
    out = " ".join(cli("rules", "--rules", "Royal, target=11").out.split())
    assert out.startswith("Rules in force: royal target=11")
    assert "a queen 12" in out
    assert "merge-builds" in out
    assert cli("rules", "--json").objects[0]["sections"][0]["title"] == "The game"


@pytest.fixture
def quick_bench(monkeypatch):
    monkeypatch.setattr(bench, "_SECONDS_A_TURN", 0)
    monkeypatch.setattr(bench, "_TURNS", 1)
    monkeypatch.setattr(workloads, "_ROUNDS", 10)
    for budget in ("_MOVES", "_PERFT_NODES", "_SOLVER_NODES"):
        monkeypatch.setattr(workloads, budget, 2000)


def test_bench(cli, quick_bench):
    results = cli("bench", "--json").objects
    names = {result["name"] for result in results}
    assert {name.split()[0].rstrip(",") for name in names} == {"list", "perft", "solve", "random"}
    assert names >= {"list moves", "list moves, kept", "list moves, batch", "random rounds", "random rounds, batch"}
    for result in results:
        assert result["ratio"] == result["python_seconds"] / result["rust_seconds"]
        assert ("rust_nodes" in result) == ("python_nodes" in result) == result["name"].startswith(("perft", "solve"))


def test_bench_gives_both_engines_turns_of_equal_length(monkeypatch):
    spent = {"rust": 0, "python": 0}
    monkeypatch.setattr(bench, "process_time", lambda: sum(spent.values()) / 10_000)

    def engine(name, ticks):
        return lambda: spent.update({name: spent[name] + ticks})

    assert bench._time(engine("rust", 1), engine("python", 3000)) == pytest.approx((0.0001, 0.3))
    assert spent["rust"] == pytest.approx(spent["python"], rel=0.01)


def test_bench_says_what_it_leaves_out(cli, quick_bench):
    status, out, err = cli("bench", "--positions", "-", stdin=f"{POSITION}\n# a deal\n{casino.Position.deal(seed=1)}")
    assert (status, err) == (0, "solve: 1 of 2 positions left out, as too much work for pure Python.\n")
    assert [line.split()[0] for line in out.splitlines()] == ["Work", "list", "perft,", "solve"]


def test_bench_notices_a_wrong_answer(cli, quick_bench, monkeypatch):
    monkeypatch.setattr(casino.reference, "perft", lambda position, depth: -1)
    with pytest.raises(AssertionError, match="disagree"):
        cli("bench", "--positions", "-", stdin=POSITION)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sovle", "sovle"),
        ("moves", "give a position"),
        ("moves ''", "empty"),
        ("moves -", "standard input: the text is empty"),
        ("moves missing.txt", "no file named 'missing.txt'"),
        ("moves .", "directory"),
        ("moves 'hands: 4D / 4D'", "4D"),
        ("moves --hand 3D 8C", "quotes"),
        ("moves --hand '5 5' --table '5 5 5'", "only four"),
        ("moves 'hands: 4D / 2S; table: 3H' --table 5H", "twice"),
        ("apply 'hands: 4D / 2S' '4D trails' '2S takes 4D'", "move 2: "),
        ("apply 'hands: KD / 2S; table: KC KH' 'k takes k'", "KD takes KC, KD takes KH"),
        ("solve", "give a position"),
        ("solve 'hands: 4D / 2S' --side 2", "side"),
        ("solve 'hands: 4D / 2S' --threads 99999999999999999999999", "threads"),
        ("solve 'hands: 4D / 2S' --memory-mb 0", "--memory-mb"),
        ("solve 'hands: 4D / 2S' --time-limit nan", "--time-limit"),
        ("solve 'hands: 4D / 2S' --scheduler x", "goes with --batch"),
        ("solve --batch - --rules royal", "no position or field"),
        ("solve --batch missing.txt", "missing.txt: No such file"),
        ("deal --seed -1", "--seed"),
        ("deal --seed 18446744073709551616", "--seed"),
        ("deal --plays-left 49", "0 to 48"),
        ("deal --rules partners", "four"),
        ("perft 'hands: 4D / 2S'", "--depth"),
        ("perft 'hands: 4D / 2S' --depth 1001", "1000"),
        ("bench --positions -", "no positions"),
        ("rules --rules royl", "royal"),
        ("rules --rules 'royal faces-any'", "faces-any"),
    ],
)
def test_bad_input_is_named(cli, line, cause):
    status, out, err = cli(*shlex.split(line))
    assert (status, out) == (2, "")
    assert err.startswith("error: ")
    assert cause in err
    status, out, err = cli(*shlex.split(line), "--json")
    assert (status, out) == (2, "")
    assert cause in json.loads(err)["error"]["message"]


def test_a_bad_token_in_a_file_is_located(cli, tmp_path):
    path = tmp_path / "position.txt"
    path.write_text("# a puzzle\nhands: 4D / 2S\ntable: 11H\n")
    assert f"{path}: line 3: '11H'" in cli("moves", path).err


@pytest.mark.parametrize("text", ["\x1b[31m", "\x9b2J\x07", "a\rb", "\u202eb", "\udcff", "[/bold]"])
@pytest.mark.parametrize(
    "words", [[], ["moves"], ["moves", POSITION], ["solve", "--batch"], ["deal", "--rules"], ["apply", POSITION]]
)
def test_what_is_echoed_stays_text(cli, words, text):
    status, _, err = cli(*words, text)
    assert status == 2
    assert err.removesuffix("\n").isprintable()
