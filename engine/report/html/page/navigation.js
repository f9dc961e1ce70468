// Moves around the page: links, the Back button, the menu, and the entries that are open.

/**
 * Call this after the sections have drawn themselves.
 * @param {Address} address
 */
function followLinks(address) {
  for (const type of ['click', 'keydown', 'input', 'change']) {
    document.addEventListener(type, ({ target }) => {
      address.section = (target instanceof Element && target.closest('section')?.id) || '';
    }, { capture: true });
  }
  document.addEventListener('click', (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    if (link instanceof HTMLAnchorElement && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      address.visit(link.hash.slice(1));
    }
  });
  // A step of the history has a state once the page has shown it. The browser then remembers where
  // the reader was, and scrolls back there by itself.
  function arrive() {
    address.read();
    showWhatIsMissing(address);
    if (history.state) {
      focusOn(document.getElementById(history.state.section));
    } else {
      history.replaceState({}, '');
      goToElement(address.all('at')[0] ?? (address.all('position').length > 0 ? 'trees' : ''), true);
    }
  }
  addEventListener('popstate', arrive);
  arrive();
}

/** @param {HTMLElement | null} element */
function focusOn(element) {
  if (!element) return;
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * With `showsChoice`, what is chosen in that section comes into view too, even on a small screen.
 * @param {string} id @param {boolean} showsChoice
 */
function goToElement(id, showsChoice) {
  const target = document.getElementById(id);
  if (!target) return;
  if (target instanceof HTMLDetailsElement) target.open = true;
  focusOn(target);
  target.scrollIntoView();
  if (showsChoice) revealChoice(target);
}

/**
 * Scrolls just far enough to show the section's chosen line or cell, and its explanation.
 * @param {Element} section
 */
function revealChoice(section) {
  const chosen = section.querySelector('[aria-current]');
  if (!chosen) return;
  for (const element of [chosen, section.querySelector('.explanation'), chosen]) element?.scrollIntoView({ block: 'nearest' });
}

/**
 * A link may be for another run of the tournament.
 * @param {Address} address
 */
function showWhatIsMissing(address) {
  const ranked = new Set(address.report.entries.map(({ name }) => name));
  const all = new Set([...document.querySelectorAll('.entry > summary bdi')].map(({ textContent }) => textContent));
  const names = new Set([
    ...['entry', 'tree', 'compare', 'duel'].flatMap((field) => address.all(field)).filter((name) => name && !ranked.has(name)),
    ...address.all('open').filter((name) => !all.has(name))]);
  const missing = [
    ...[...names].map((name) => all.has(name) ? `games of “${name}”` : `entry named “${name}”`),
    ...address.all('round').filter((round) => round !== String(address.round)).map((round) => `round ${round}`)];
  const notice = query('#missing', HTMLElement);
  notice.hidden = missing.length === 0;
  notice.replaceChildren(`This report has no ${missing.join(', and no ')}. So it can’t show all that the link asks for. `,
    button('link', 'Close', () => { notice.hidden = true; }));
}

/** @param {Address} address */
function showOpenEntries(address) {
  const entries = [...document.querySelectorAll('details.entry')]
    .map((details) => ({ details: /** @type {HTMLDetailsElement} */ (details), name: query('bdi', HTMLElement, details).textContent ?? '' }));
  address.watch(['open'], () => {
    const open = new Set(address.all('open'));
    for (const { details, name } of entries) details.open = open.has(name);
  });
  for (const { details, name } of entries) {
    details.ontoggle = () => {
      const isPrinting = document.documentElement.classList.contains('paper');
      if (isPrinting || details.open === address.all('open').includes(name)) return;
      address.set({ open: entries.filter((each) => each.details.open).map((each) => each.name), at: details.open ? details.id : 'entries' });
    };
  }
}

/** If the menu is wider than the screen, an arrow shows on each side that has more. */
function showMenuArrows() {
  const menu = query('nav', HTMLElement);
  function update() {
    menu.classList.toggle('more-before', menu.scrollLeft > 1);
    menu.classList.toggle('more-after', menu.scrollLeft + menu.clientWidth < menu.scrollWidth - 1);
  }
  menu.onscroll = update;
  addEventListener('resize', update);
  update();
}
