//! One round as a learner meets it: the other seats play by themselves, and a finished round is followed by the next.

use arrayvec::ArrayVec;

use super::actions::Actions;
use super::observation::{self, Observation};
use super::steps::PartMove;
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::Card;
use crate::players::{Player, Strategy};
use crate::round::{History, Move, Position, Rng};
use crate::rules::{HouseRule, MAX_PLAYERS, Rules, Seat};

/// The stream of an episode's seed that decides all but the deal.
const CHANCES: u64 = 1;

/// Gives a legal move for the seat to move.
pub type Opponent<'a, E> = &'a (dyn Fn(&Episode, &mut Cancellation) -> Result<Move, E> + Sync);

pub struct Options<'a, E> {
    /// Plays every seat but the learner's. Without one, the learner plays them all.
    pub opponent: Option<Opponent<'a, E>>,
    /// Whether a step with one allowed action is taken for the learner.
    pub skips_forced: bool,
}

/// What a step led to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Transition {
    /// The seat that is to act next.
    pub seat: Seat,
    /// Each seat's final lead, or 0 while the round goes on.
    pub rewards: [i32; MAX_PLAYERS],
    /// That of the seat that acted.
    pub reward: i32,
    pub is_over: bool,
    pub was_illegal: bool,
}

#[derive(Clone)]
pub struct Episode {
    pub seed: u64,
    /// The learner's seat. Without an opponent, it follows the turn.
    pub seat: Seat,
    pub position: Position,
    part_move: PartMove,
    allowed: Actions,
    opponent_seed: u64,
    next_seed: u64,
    /// Where the round began, and the moves since.
    pub start: Position,
    pub moves: ArrayVec<Move, { Card::COUNT }>,
}

impl Episode {
    /// The deal of `seed`, with the learner in a seat that it draws.
    pub fn deal(players: u8, rules: Rules, seed: u64) -> Episode {
        Episode::new(Position::deal(players, Seat::new(players - 1), rules, &mut Rng::new(seed)), None, seed)
    }

    /// The learner has a play left in `start`. Next comes [`Episode::begin`].
    pub fn new(start: Position, seat: Option<Seat>, seed: u64) -> Episode {
        let mut chances = Rng::with_stream(seed, CHANCES);
        let (opponent_seed, next_seed) = (chances.next_u64(), chances.next_u64());
        let seat = seat.unwrap_or_else(|| Seat::new(chances.below(start.players.into()) as u8));
        let (part_move, allowed, moves) = Default::default();
        Episode { seed, seat, position: start.clone(), part_move, allowed, opponent_seed, next_seed, start, moves }
    }

    /// The deal that follows this one.
    pub fn next(&self) -> Episode {
        Episode::deal(self.start.players, self.start.rules, self.next_seed)
    }

    /// Plays up to the learner's first step. It has one, even if all that are left to it are forced.
    pub fn begin<E>(&mut self, options: &Options<E>, cancel: &mut Cancellation) -> Result<Transition, E> {
        let seat = self.seat;
        self.advance(options, cancel)?;
        if self.position.is_over() {
            *self = Episode::new(self.start.clone(), Some(seat), self.seed);
            self.advance(&Options { skips_forced: false, ..*options }, cancel)?;
        }
        Ok(self.standing())
    }

    /// Takes the learner's action, and plays up to its next step. An action outside the mask forfeits the round.
    /// After the round's end the action is ignored, and the next round begins.
    #[inline]
    pub fn step<E>(&mut self, action: i64, options: &Options<E>, cancel: &mut Cancellation) -> Result<Transition, E> {
        if self.position.is_over() {
            *self = self.next();
            return self.begin(options, cancel);
        }
        let (actor, action) = (self.seat, self.allowed.get(action));
        match action {
            Some(action) => self.take(action),
            None => self.forfeit(),
        }
        self.advance(options, cancel)?;
        let standing = self.standing();
        Ok(Transition { reward: standing.rewards[actor], was_illegal: action.is_none(), ..standing })
    }

    /// How the round stands, as if no step had led to it.
    #[inline]
    pub fn standing(&self) -> Transition {
        let (position, mut rewards) = (&self.position, [0; MAX_PLAYERS]);
        if position.is_over() {
            Seat::all(position.players).for_each(|seat| rewards[seat] = lead_of(position, seat));
        }
        Transition { seat: self.seat, rewards, is_over: position.is_over(), ..Transition::default() }
    }

    #[inline]
    pub fn allowed(&self) -> Actions {
        self.allowed
    }

    /// Actions that lead from the last move to how the round stands. A forfeit is an action that is never allowed.
    pub fn actions_since_move(&self) -> Vec<i64> {
        let is_forfeited = self.position.is_over() && self.moves.len() < self.start.plays_left();
        self.part_move.actions(&self.position.mover()).map(i64::from).chain(is_forfeited.then_some(-1)).collect()
    }

    pub fn history(&self) -> History {
        self.moves.iter().fold(History::new(self.start.clone()), |history, &mv| history.after(mv))
    }

    /// What a built-in player plays for the seat to move. It depends on the episode alone, so a copy goes on alike.
    #[inline]
    pub fn choice_of(&self, strategy: Strategy, cancel: &mut Cancellation) -> Result<Move, Cancelled> {
        let player = Player::new(strategy, self.opponent_seed.wrapping_add(self.moves.len() as u64), None);
        player.choose(&self.position.view(self.position.turn), cancel)
    }

    /// Writes the learner's observation over zeros.
    #[inline]
    pub fn observe(&self, out: &mut Observation) {
        observation::write(&self.position.view(self.seat), self.part_move.chosen(), out);
    }

    /// Plays until the learner has a step to take, or the round is over.
    #[inline]
    pub fn advance<E>(&mut self, options: &Options<E>, cancel: &mut Cancellation) -> Result<(), E> {
        loop {
            if options.opponent.is_none() {
                self.seat = self.position.turn;
            }
            if self.position.is_over() {
                self.allowed = Actions::IDLE;
                return Ok(());
            }
            if let Some(opponent) = options.opponent.filter(|_| self.position.turn != self.seat) {
                let mv = opponent(self, cancel)?;
                self.play(mv);
                continue;
            }
            self.allowed = self.part_move.allowed(&self.position.mover());
            match self.allowed.forced().filter(|_| options.skips_forced) {
                Some(action) => self.take(action),
                None => return Ok(()),
            }
        }
    }

    #[inline]
    fn take(&mut self, action: u8) {
        if let Some(mv) = self.part_move.step(action, &self.position.mover()) {
            self.play(mv);
        }
    }

    /// Makes a legal move.
    pub fn play(&mut self, mv: Move) {
        self.position.play(mv);
        self.moves.push(mv);
    }

    /// Ends the round with every card still in play won by the rival who then leaves the learner worst off; or by the
    /// learner, where fewest points is best.
    #[cold]
    fn forfeit(&mut self) {
        let (rules, players) = (self.position.rules, self.position.players);
        let won_by = |seat| self.position.conceded_to(seat);
        let rivals = Seat::all(players).filter(|&seat| rules.side_of(seat) != rules.side_of(self.seat));
        let worst = rivals.map(won_by).min_by_key(|end| lead_of(end, self.seat));
        self.position = worst.filter(|_| !rules.has(HouseRule::Misere)).unwrap_or_else(|| won_by(self.seat));
        self.part_move = PartMove::default();
    }
}

fn lead_of(position: &Position, seat: Seat) -> i32 {
    position.lead(position.rules.side_of(seat))
}
