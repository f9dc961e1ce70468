// Lets the reader sort and search a table. The address holds both, in fields that begin with `prefix`.

/**
 * The order of the rows at the start decides ties.
 * @param {HTMLTableElement} table @param {string} prefix @param {Address} address
 */
function makeSortable(table, prefix, address) {
  const headings = [...table.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  const [sortField, orderField] = [`${prefix}sort`, `${prefix}order`];
  const names = new Intl.Collator(undefined, { numeric: true });
  const textOf = (/** @type {HTMLElement} */ cell) => cell.dataset.key || cell.textContent || '';
  address.watch([sortField, orderField], () => {
    const wanted = Number(address.all(sortField)[0]) - 1;
    const column = headings[wanted] ? wanted : 0;
    const order = address.all(orderField)[0] === 'descending' ? 'descending' : 'ascending';
    for (const heading of headings) heading.ariaSort = heading === headings[column] ? order : null;
    /** @param {string} a @param {string} b */
    const compare = (a, b) => headings[column].classList.contains('text') ? names.compare(a, b) : Number(a) - Number(b) || 0;
    table.tBodies[0].append(...[...rows].sort((...pair) => {
      const [a, b] = pair.map((row) => textOf(row.cells[column]));
      return Number(!a) - Number(!b) || (order === 'ascending' ? 1 : -1) * compare(a, b); // An empty cell is always last.
    }));
  });
  headings.forEach((heading, column) => {
    const sort = query('button', HTMLButtonElement, heading);
    // A browser doesn't repeat a button in the headings of later pages, so the print has plain text.
    heading.dataset.heading = sort.textContent ?? '';
    sort.onclick = () => {
      const reversed = heading.ariaSort === 'ascending' ? 'descending' : 'ascending';
      address.set({ [sortField]: String(column + 1), [orderField]: heading.ariaSort ? reversed : heading.dataset.first ?? 'ascending' });
    };
  });
}

/**
 * Uses the elements PREFIXsearch and PREFIXfound. Each item is an element, and the parts to search for it.
 * @param {[Element, Iterable<Element>][]} items @param {string} prefix @param {[string, string]} nouns @param {Address} address
 */
function makeSearchable(items, prefix, nouns, address) {
  /** @param {string} text */
  const normalise = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().trim();
  const field = `${prefix}search`;
  const search = query(`#${field}`, HTMLInputElement);
  const texts = items.map(([, parts]) => [...parts].map((part) => normalise(part.textContent ?? '')));
  search.hidden = false;
  search.oninput = () => address.set({ [field]: search.value || [] });
  address.watch([field], () => {
    const [typed = ''] = address.all(field);
    if (search.value !== typed) search.value = typed;
    const wanted = normalise(typed);
    const isFound = texts.map((parts) => parts.some((text) => text.includes(wanted)));
    items.forEach(([element], at) => element.classList.toggle('not-found', !isFound[at]));
    query(`#${prefix}found`, HTMLElement).textContent =
      wanted ? `Showing ${isFound.filter(Boolean).length} of ${counted(items.length, ...nouns)}.` : '';
  });
}
