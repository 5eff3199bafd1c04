//! The games that the players are tuned on, and quick matches.

use casino::cancel::{Cancellation, Cancelled};
use casino::players::margins;
use casino::players::network::NetworkKind;
use casino::round::{History, Move, Past, Position, Rng, View, random_round};
use casino::rules::{Rules, Seat, Side};

/// No match that is reported uses this seed's deals.
pub const SEED: u64 = u64::MAX;

/// The best known games of a kind, and at times any mix of its rules.
pub struct Games {
    kind: NetworkKind,
    usual: Vec<(u8, Rules)>,
}

impl Games {
    pub fn of(kind: NetworkKind) -> Games {
        let usual: &[(u8, &str)] = match kind {
            NetworkKind::Standard => &[(2, "standard")],
            NetworkKind::Faces => {
                &[(3, "standard"), (4, "standard"), (4, "partners"), (2, "sweeps"), (2, "draw"), (2, "spade")]
            }
            NetworkKind::Numbers => {
                &[(2, "finnish"), (2, "swedish"), (2, "norwegian"), (2, "byggkasino"), (2, "royal")]
            }
            NetworkKind::Misere => &[(2, "laisto")],
        };
        Games { kind, usual: usual.iter().map(|&(players, rules)| (players, rules.parse().expect("known"))).collect() }
    }

    pub fn deal(&self, rng: &mut Rng) -> Position {
        let (mut players, rules) = self.usual[rng.below(self.usual.len() as u64) as usize];
        if self.kind != NetworkKind::Standard && rng.below(4) == 0 {
            let is_of_kind = |deal: &Position| NetworkKind::of(deal.rules, deal.players) == self.kind;
            return std::iter::repeat_with(|| random_round(rng)).find(is_of_kind).expect("it never ends");
        }
        if matches!(self.kind, NetworkKind::Numbers | NetworkKind::Misere) && rng.below(5) == 0 {
            players += 1 + rng.below(2) as u8;
        }
        Position::deal(players, Seat::new(players - 1), rules, rng)
    }
}

pub type Chooser<'a> = &'a dyn Fn(&View, &Past, &mut Cancellation) -> Result<Move, Cancelled>;

/// How many points a round the first player does better than the second, which has all the other sides. Each deal is
/// played from every side, and every call meets the same deals.
pub fn margin(games: &Games, deals: u64, players: [Chooser; 2]) -> f32 {
    let (mut sum, mut rounds) = (0.0, 0.0);
    for deal in (1..=deals).map(|number| games.deal(&mut Rng::with_stream(SEED, number))) {
        for side in Side::all(deal.sides()) {
            let mut history = History::new(deal.clone());
            while !history.position().is_over() {
                let view = history.position().view(history.position().turn);
                let player = players[usize::from(deal.rules.side_of(view.seat) != side)];
                let mv = player(&view, &Past::Round(history.clone()), &mut Cancellation::never());
                history = history.after(mv.expect("nothing stops it"));
            }
            sum += deal.rules.point_sign() as f32 * margins::total(&margins::of_finished(history.position())[side]);
            rounds += 1.0;
        }
    }
    sum / rounds
}
