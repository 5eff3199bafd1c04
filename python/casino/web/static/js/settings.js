// Preferences, which the browser keeps between visits.

const DEFAULTS = { theme: null, pace: 1, tutor: false, newGame: null, newRecord: null, streak: 0 };

export function setting(name) {
  return JSON.parse(localStorage.getItem(`casino.${name}`)) ?? DEFAULTS[name];
}

export function keep(name, value) {
  localStorage.setItem(`casino.${name}`, JSON.stringify(value));
}
