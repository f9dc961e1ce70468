// Lets the reader sort and search the standings and the grades, and tick entries.

/** @param {Choice} choice @param {Address} address */
function showLeaderboard(choice, address) {
  const table = query('#leaderboard', HTMLTableElement);
  const rows = [...table.tBodies[0].rows];
  const all = [...rows, ...document.querySelectorAll('p.unranked')];
  makeSearchable(all.map((each, place) => [each, query(`#entry-${place}`, HTMLElement).querySelectorAll('.searched')]), '', ['entry', 'entries'], address);
  makeSortable(table, '', address);
  rows.forEach((row, place) => {
    const box = query('input', HTMLInputElement, row);
    function update() {
      box.checked = choice.colours.has(place);
      choice.paint(row, place);
    }
    box.onchange = () => choice.set(place, box.checked);
    choice.onChange(update);
    update();
  });
}

/**
 * Only the report of a class has this table.
 * @param {Address} address
 */
function showGrades(address) {
  const table = document.querySelector('#points');
  if (!(table instanceof HTMLTableElement)) return;
  makeSearchable([...table.tBodies[0].rows].map((row) => [row, row.querySelectorAll('.text')]), 'grades-', ['student', 'students'], address);
  makeSortable(table, 'grades-', address);
}
