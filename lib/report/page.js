'use strict';

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const sizeOf = svg => [svg.width.baseVal.value, svg.height.baseVal.value];

// One SVG of all tiles, laid out as on a wide screen.
function joinTiles(picture) {
  const pageWidth = 1040;
  const whole = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  let width = 0, bottom = 0;
  for (const row of picture.children) {
    let x = 0, y = bottom;
    for (const tile of row.children) {
      const [w, h] = sizeOf(tile);
      if (x > 0 && x + w > pageWidth) [x, y] = [0, bottom];
      const copy = whole.appendChild(tile.cloneNode(true));
      copy.removeAttribute('style');
      for (const [name, value] of Object.entries({x, y, width: w, height: h})) copy.setAttribute(name, value);
      width = Math.max(width, x += w);
      bottom = Math.max(bottom, y + h);
    }
  }
  // Not every drawing program follows a reference.
  for (const use of all('use', whole)) {
    const shared = picture.querySelector(use.getAttribute('href')).cloneNode(true);
    shared.removeAttribute('id');
    use.replaceWith(shared);
  }
  const attributes = {width, height: bottom, viewBox: `0 0 ${width} ${bottom}`};
  for (const [name, value] of Object.entries(attributes)) whole.setAttribute(name, value);
  return whole;
}

function saveFigure(button) {
  const text = new XMLSerializer().serializeToString(joinTiles(button.closest('figure').firstChild));
  const href = URL.createObjectURL(new Blob([text], {type: 'image/svg+xml'}));
  element('a', {href, download: button.dataset.save + '.svg'}).click();
}

// A tile shrinks only as far as its text stays legible. Beyond that it scrolls, and says so.
function fitPicture(picture) {
  picture.parentNode.querySelector('.hint')?.remove();
  const least = tile => 0.85 * tile.viewBox.baseVal.width;
  const wide = all(':scope > div > svg', picture).filter(tile => least(tile) > picture.clientWidth);
  for (const tile of wide) tile.style.minWidth = least(tile) + 'px';
  if (wide.length === 0) return;
  const hint = element('p', {className: 'hint', textContent: 'This picture scrolls sideways. '});
  hint.append(element('button', {
    textContent: 'Whole or enlarged', onclick: () => wide.forEach(tile => tile.classList.toggle('whole')),
  }));
  picture.after(hint);
}

function fitTable(frame) {
  frame.classList.remove('stacked');
  if (frame.scrollWidth <= frame.clientWidth) return;
  const table = frame.querySelector('table');
  const labels = all('th', table).map(heading => heading.textContent);
  for (const cell of all('td', table)) cell.dataset.label = labels[cell.cellIndex];
  frame.classList.add('stacked');
}

function fitWhatIsShown() {
  const shown = selector => all(selector).filter(part => part.clientWidth > 0);
  shown('.picture').forEach(fitPicture);
  shown('.table').forEach(fitTable);
}

// Numbers sort by value, the largest first, and come before any text.
function sortBy(heading) {
  const body = heading.closest('table').tBodies[0];
  const entries = [...body.rows].map(row => {
    const text = row.cells[heading.cellIndex].textContent;
    const [, bound, digits] = text.match(/^([<>]?)(-?\d[\d.]*(?:e[-+]\d+)?)(?:%| |$)/) ?? [];
    return {row, text, value: Number(digits) + ({'>': 0.5, '<': -0.5}[bound] ?? 0)};
  });
  const numeric = entries.some(entry => !isNaN(entry.value));
  const rising = heading.ariaSort ? heading.ariaSort === 'descending' : !numeric;
  entries.sort((a, b) => isNaN(a.value) - isNaN(b.value) ||
      (rising ? 1 : -1) * (a.value - b.value || a.text.localeCompare(b.text, 'en', {numeric: true})));
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = rising ? 'ascending' : 'descending';
  body.append(...entries.map(entry => entry.row));
}

// A long table starts with its first rows. A filter keeps the rows that have all of its words.
function setUpTable(frame) {
  const firstRows = 15;
  const rows = frame.querySelector('tbody').rows;
  const filter = element('input', {type: 'search', placeholder: 'Filter the rows', ariaLabel: 'Filter the rows'});
  const more = element('button');
  let limit = firstRows;
  const show = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    let found = 0;
    for (const row of rows) {
      const text = [...row.cells].map(cell => cell.textContent).join(' ').toLowerCase();
      row.hidden = !words.every(word => text.includes(word)) || ++found > limit;
    }
    more.hidden = found <= limit;
    more.textContent = `Show all ${found} rows`;
  };
  const update = () => { show(); fitTable(frame); };
  filter.oninput = update;
  more.onclick = () => { limit = Infinity; update(); };
  for (const heading of all('th', frame)) {
    heading.tabIndex = 0;
    heading.onclick = () => { sortBy(heading); update(); };
    heading.onkeydown = event => { if (event.key === 'Enter') heading.click(); };
  }
  if (rows.length <= 10) return;
  frame.prepend(filter);
  frame.append(more);
  show();
}

function setUpChooser(chooser) {
  const menu = chooser.querySelector('select');
  const panes = [...chooser.querySelector('.panes').children];
  menu.onchange = () => {
    panes.forEach((pane, i) => { pane.hidden = i !== menu.selectedIndex; });
    fitWhatIsShown();
  };
  for (const button of all('[data-step]', chooser)) {
    button.onclick = () => {
      menu.selectedIndex = (menu.selectedIndex + Number(button.dataset.step) + panes.length) % panes.length;
      menu.onchange();
    };
  }
}

// A node and each of its edges share a class such as "n7". Pointing at it fades all else.
function setUpHighlight(node) {
  const parts = all('.node, .edge', node.closest('svg'));
  const keys = part => [...part.classList].filter(name => /^n\d+$/.test(name));
  node.onmouseenter = () => {
    const own = keys(node)[0];
    const near = new Set(parts.filter(part => part.classList.contains(own)).flatMap(keys));
    for (const part of parts) {
      const shown = part.classList.contains('edge') ? part.classList.contains(own) : near.has(keys(part)[0]);
      part.classList.toggle('faded', !shown);
    }
  };
  node.onmouseleave = () => parts.forEach(part => part.classList.remove('faded'));
}

// A click on a signal's node opens that signal.
function linkToSignal(node) {
  const menu = document.querySelector('#signals select');
  const name = node.querySelector('a')?.getAttribute('xlink:title');
  const index = [...menu?.options ?? []].findIndex(option => option.textContent === name);
  if (index < 0) return;
  node.classList.add('link');
  node.onclick = () => {
    menu.selectedIndex = index;
    menu.onchange();
    menu.closest('section').scrollIntoView();
  };
}

all('[data-save]').forEach(button => { button.onclick = () => saveFigure(button); });
all('.chooser').forEach(setUpChooser);
all('.table').forEach(setUpTable);
all('.node').forEach(node => { setUpHighlight(node); linkToSignal(node); });
all('details').forEach(details => { details.ontoggle = fitWhatIsShown; });
onresize = fitWhatIsShown;
fitWhatIsShown();
