// Brings the page up to date in place, so that the focus and a half-typed number survive.

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function isSame(old, fresh) {
  if (old instanceof Element && fresh instanceof Element) {
    return old.tagName === fresh.tagName && old.id === fresh.id;
  }
  return old.nodeType === fresh.nodeType;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function patchElement(old, fresh) {
  // Whether a list is unfolded is the reader's choice.
  const names = new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()]);
  for (const name of names) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patch(old, fresh);
}

/**
 * Gives `parent` the children of `fresh`. No element that stays is moved.
 * @param {Element} parent
 * @param {Node} fresh
 */
export function patch(parent, fresh) {
  let next = parent.firstChild;
  for (const child of [...fresh.childNodes]) {
    let old = next;
    // Only an element looks ahead, so that a blank does not skip what follows.
    while (old && child instanceof Element && !isSame(old, child)) {
      old = old instanceof Element && old.id && !child.id ? null : old.nextSibling;
    }
    if (!old || !isSame(old, child)) {
      parent.insertBefore(child, next);
      continue;
    }
    removeFrom(next, old);
    next = old.nextSibling;
    if (old instanceof Element && child instanceof Element) patchElement(old, child);
    else if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
  }
  removeFrom(next, null);
}

/**
 * @param {ChildNode | null} first
 * @param {ChildNode | null} end
 */
function removeFrom(first, end) {
  let node = first;
  while (node && node !== end) {
    const following = node.nextSibling;
    node.remove();
    node = following;
  }
}
