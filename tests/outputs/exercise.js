// Uses every control of a report at the window's width, and returns what went wrong.
(async () => {
  const faults = new Set();
  const each = (selector, within = document) => [...within.querySelectorAll(selector)];
  const isShown = part => part.getClientRects().length > 0;
  const expect = (holds, fault) => { if (!holds) faults.add(fault); };
  const screen = document.documentElement.clientWidth;

  function checkLayout(within) {
    expect(document.documentElement.scrollWidth <= screen, 'the page is too wide');
    for (const part of each('td, th, code, select', within).filter(isShown))
      expect(part.getBoundingClientRect().right <= screen, `cut off: ${part.textContent}`);
    for (const picture of each('.picture', within).filter(isShown)) {
      const scrolls = [...picture.children].some(row => row.scrollWidth > row.clientWidth + 1);
      expect(!scrolls || picture.parentNode.querySelector('.hint'), 'a picture is cut without a word');
      for (const text of each('text', picture)) {
        const size = parseFloat(getComputedStyle(text).fontSize);
        const {a, b} = text.getScreenCTM();
        expect(size * Math.hypot(a, b) >= 8.4, `tiny text: ${text.textContent}`);
        const box = text.getBoundingClientRect(), tile = text.ownerSVGElement.getBoundingClientRect();
        expect(box.left >= tile.left - 1.5 && box.right <= tile.right + 1.5 && box.top >= tile.top - 1.5 &&
               box.bottom <= tile.bottom + 1.5, `text outside its figure: ${text.textContent}`);
      }
    }
  }

  checkLayout(document);
  for (const chooser of each('.chooser')) {
    const panes = [...chooser.querySelector('.panes').children];
    chooser.querySelector('[data-step="-1"]').click();
    expect(panes.findIndex(isShown) === panes.length - 1, 'a menu is stuck');
    checkLayout(chooser);
    chooser.querySelector('[data-step="1"]').click();
  }
  for (const link of each('nav a')) {
    const heading = document.querySelector(link.hash + ' h2');
    heading.parentNode.scrollIntoView();
    const {left, top} = heading.getBoundingClientRect();
    expect(document.elementFromPoint(left + 4, top + 4) === heading, `the menu covers ${heading.textContent}`);
  }
  scrollTo(0, 0);
  for (const node of each('.node')) {
    node.dispatchEvent(new Event('mouseenter'));
    expect(!node.classList.contains('faded'), 'a node fades itself');
    node.dispatchEvent(new Event('mouseleave'));
  }

  let saved = null;
  URL.createObjectURL = blob => { saved = blob; return '#'; };
  HTMLAnchorElement.prototype.click = () => {};
  window.savedFigure = async name => {
    each('[data-save]').find(button => button.dataset.save === name).click();
    return saved.text();
  };
  expect(each('[data-save]').length > 0, 'no figure');
  for (const picture of each('.picture'))
    expect(!/[>"Mlm ]-?(nan|inf)\b/.test(picture.innerHTML), 'a figure holds nan or inf');
  for (const button of each('[data-save]').filter(isShown)) {
    const file = new DOMParser().parseFromString(await savedFigure(button.dataset.save), 'image/svg+xml');
    expect(!file.querySelector('parsererror, use'), `${button.dataset.save} does not stand alone`);
    const words = new Set(each('text', file).map(text => text.textContent));
    expect(each('text', button.closest('figure')).every(text => words.has(text.textContent)),
           `${button.dataset.save} is saved without some text`);
  }

  expect(each('.bottom-line').length === 1, 'not one bottom line');
  for (const verdict of each('.verdict').filter(one => !one.querySelector('.good')))
    expect(verdict.querySelector('.next')?.textContent.length > 10, `no next step: ${verdict.textContent}`);
  for (const cell of each('section:not(#dataandsettings) td'))
    expect(!/\d\.\d{7}/.test(cell.textContent), `too many digits: ${cell.textContent}`);
  expect(document.scripts.length === 1, 'a name became a script');
  return [...faults].slice(0, 12);
})()
