// The page's address, which holds whatever a reload has to bring back.

export function parameters() {
  return Object.fromEntries(new URLSearchParams(location.search));
}

function address(path, values) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Changes the address without loading anything. With `isStep`, the browser's Back returns to the old one. */
export function remember(values, { isStep = false } = {}) {
  history[isStep ? "pushState" : "replaceState"](null, "", address(location.pathname, values));
}

export function visit(path, values = {}) {
  location.assign(address(path, values));
}
