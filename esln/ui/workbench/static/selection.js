// From places in the page to offsets in the article.

// The browser counts UTF-16 units and the server counts code points.
function offsetOf(node, offset) {
  const run = node.parentElement.closest("[data-at]");
  return Number(run.dataset.at) + [...node.data.slice(0, offset)].length;
}

function selectedRange(root, pane) {
  const selection = document.getSelection();
  const [found] = selection.getComposedRanges?.({ shadowRoots: [root] }) ?? [selection.getRangeAt(0)];
  if (!found || found.collapsed || !pane.contains(found.startContainer)) return null;
  const range = new Range();
  range.setStart(found.startContainer, found.startOffset);
  if (pane.contains(found.endContainer)) range.setEnd(found.endContainer, found.endOffset);
  else range.setEndAfter(pane.lastChild);
  // Either end may lie between elements, so take the text nodes that the range reaches.
  const texts = [...pane.querySelectorAll("[data-at]")]
    .filter((run) => range.intersectsNode(run))
    .flatMap((run) => [...run.childNodes]);
  if (!texts.length) return null;
  const [first, last] = [texts[0], texts.at(-1)];
  return {
    start: offsetOf(first, first === range.startContainer ? range.startOffset : 0),
    end: offsetOf(last, last === range.endContainer ? range.endOffset : last.length),
  };
}

// The character under the pointer, found by its box: a caret may land on either side of it.
function offsetAt(run, x, y) {
  const text = run.firstChild;
  const range = new Range();
  let unit = 0;
  for (const character of text.data) {
    range.setStart(text, unit);
    range.setEnd(text, unit + character.length);
    const box = range.getBoundingClientRect();
    if (box.left <= x && x <= box.right && box.top - 6 <= y && y <= box.bottom + 6) return offsetOf(text, unit);
    unit += character.length;
  }
  return Number(run.dataset.at);
}
